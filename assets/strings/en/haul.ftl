title-haul = Haul
goal-haul = Carry the strongbox to your team’s bell.
primer-haul-carry = Take the strongbox from the middle to your team’s bell. Its carrier creeps and cannot shoot, but can pass.
primer-haul-hide = Everyone sees the carrier, unless a school hides them. Go from school to school, and shoot holes to look.

haul-ours = We have it
haul-theirs = They have it
haul-loose = Box is free
haul-next-box = Next box: { $seconds }
haul-metres = { $value } m
hud-marked = Marked

haul-arrived = A new box is sinking
haul-returned = The box returns to the middle
haul-you-have = Take it to your bell
haul-taken = { $name } has the box
haul-dropped = The box is down
haul-we-score = Your team scores
haul-they-score = They score
haul-delivered = { $name } brought it in
haul-match-point = Match point
haul-point-ours = One more, and you win
haul-point-theirs = One more, and they win
haul-point-both = The next box wins

hint-carrier =
    { $controls ->
        [touch] The large button passes the box to the mate you face. The arrow down drops it.
       *[keys] { KEY("fire") } passes the box to the mate you face. { KEY("reload") } drops it.
    }
hint-carrier-marked = Only a school hides your mark. Throw a lure ahead: its school will come along with you.
hint-escort = Guard your carrier, and throw lures on the way to your bell.
hint-intercept = If their mark vanishes, the carrier is in a school. Shoot a hole to look.
