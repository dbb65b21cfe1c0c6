title-hunt = Hunt
goal-hunt = Hide among the fish. Whoever is caught joins the hunters.
primer-hunt-hiders = Hiders: creep along inside a school and dash for pearls. Stay out too long, and bubbles give you away.
primer-hunt-hunters = Hunters: watch for flashes, and part a school with a pulse. Shells are few. Whoever is caught hunts too.

hunt-hiders = Hiders
hunt-hunters = Hunters
hunt-round = Round { $round } of { $rounds }
hunt-hiders-left = Hiding: { $count }
scores-catches = Catches

hunt-hide = Hide!
hunt-hide-detail = Get into a school before the hunters come
hunt-wait = You hunt in { $seconds }
hunt-wait-detail = The others are hiding
hunt-sonar = Sonar: look for bubbles
hunt-go = Hunt!
hunt-released = The hunters are out
hunt-caught = Caught!
hunt-caught-by = { $name } found you. Now you hunt too
hunt-you-caught = You caught { $name }
hunt-pearl = Pearl +{ $points }
hunt-you-last = You are the last
hunt-you-last-detail = Hold out until the time is up
hunt-one-left = One hider left
hunt-one-left-detail = Watch the fish
hunt-hiders-win = The hiders hold out
hunt-hunters-win = All are caught
hunt-last-was = The last hider: { $name }

hint-hider =
    { $controls ->
        [touch] Get into a school and move with it. The pink button calls one to you.
        [pad] Creep along in a school with half a stick. { KEY("lure") } calls one to you.
       *[keys] Hold { KEY("creep") } to creep along in a school. { KEY("lure") } calls one to you.
    }
hint-pearls = Pearls score more than waiting. Be back among fish before the bar fills.
hint-hunter =
    { $controls ->
        [touch] The button with waves sends a pulse that parts a school. Shells are few: look first.
       *[keys] { KEY("lure") } sends a pulse that parts a school. Shells are few: look first.
    }
