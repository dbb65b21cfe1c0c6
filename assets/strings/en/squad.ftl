# The squad, marks, quick chat in a match, and following a player.

watch-next = You play next
watch-play =
    { $controls ->
        [touch] Play
       *[keys] Play ({ KEY("jump") })
    }
killer-in-school = Hidden in a school
killer-in-open = In the open

mark-health = Health
mark-ammo = Ammunition
mark-loot = Loot
action-mark = Mark, chat
thumbs-mark-action = Mark
thumbs-mark = Tap the pin
thumbs-chat = Hold the pin, and slide

hint-cover =
    { $controls ->
        [touch] A school hides whoever creeps into it. From its edge you still see out.
        [pad] A school hides whoever creeps into it with half a stick. From its edge you see out.
       *[keys] A school hides you. Hold { KEY("creep") } to creep in: from its edge you still see out.
    }
hint-radar-now = That silver flash: something is moving in the school. It is brightest at its cause.
hint-radar = Watch the schools. A silver flash shows where something moves inside.
hint-lure-cover =
    { $controls ->
        [touch] No cover? The pink button throws a lure, and a school rushes to it.
       *[keys] No cover? { KEY("lure") } throws a lure, and the nearest school rushes to it.
    }
hint-mark =
    { $controls ->
        [touch] The pin marks a foe, a pickup or a place for your mates.
       *[keys] { KEY("mark") } marks a foe, a pickup or a place for your mates.
    }
hint-chat =
    { $controls ->
        [touch] To answer, hold the pin or the speech bubble, and slide to a phrase.
        [pad] To answer, hold { KEY("mark") } and tilt the right stick to a phrase.
       *[keys] To answer, hold { KEY("mark") } and move the mouse to a phrase.
    }
