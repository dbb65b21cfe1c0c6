# The squad, marks, quick chat in a match, and following a player.

watch-next = You play next
watch-play =
    { $controls ->
        [touch] Play
       *[keys] Play ({ KEY("jump") })
    }
killer-in-school = Hidden in a school
killer-in-open = In the open
