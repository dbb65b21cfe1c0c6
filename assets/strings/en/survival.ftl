## Upgrades. Each has `title-` and `about-` with the name of its file.

upgrades-choose = Choose an upgrade
upgrades-hurry = Choose an upgrade · { $seconds }
upgrades-held = Upgrades
family-shoal = Shoal
family-weapon = Weapon
family-suit = Suit
title-cleaner_wrasse = Cleaner Wrasse
about-cleaner_wrasse = In a wave, schools heal you, and for a moment after you leave. Faster if you hold fire.
title-living_shield = Living Shield
about-living_shield = In a school, and for a moment after, the fish take most of every blow.
title-moray = Moray
about-moray = Shots from a school, or just after you leave it, hit far harder. Ambushes too.
title-lateral_line = Lateral Line
about-lateral_line = In a school, you sense machines through fish and rock, and hit harder.
title-pilot_fish = Pilot Fish
about-pilot_fish = A school follows you while you creep, which is now brisk. You hit harder from it.
title-soft_fins = Soft Fins
about-soft_fins = You run faster, and running and boosting make no noise and scare no fish.
title-hushed_rounds = Hushed Rounds
about-hushed_rounds = Your shots are quiet, scare no fish and do not reveal you.
title-stampede = Stampede
about-stampede = Shoot into a school, and the bolting fish batter every machine in or near it.
title-eel_lure = Eel Lure
about-eel_lure = Your lures shock the machines around them. You carry one more.
title-chum = Chum
about-chum = The shark spares you, and hunts machines far around your lures. You carry one more.
title-drum = Drum Feed
about-drum = The Needler holds twice as much and fires faster, but sprays and reloads slowly.
title-barbs = Barbed Harpoon
about-barbs = The Harpoon is faster and stronger, bites through armour and skewers four.
title-choke = Choke
about-choke = The Scatter fires a tight cone, harder and further, and leaves a school whole.
title-short_fuse = Short Fuse
about-short_fuse = Machines that you kill burst, and a pack of Skitters goes up in a chain.
title-backwash = Backwash
about-backwash = A boost batters the machines around you. You have one more.
title-jet_loader = Jet Loader
about-jet_loader = A boost reloads the weapon in your hand, and recharges sooner.
title-salvage_claw = Salvage Claw
about-salvage_claw = Kills at close quarters heal you, and your strike hits far harder.
title-trim_tanks = Trim Tanks
about-trim_tanks = You run as fast as a Skitter, and creep faster too.

## Waves. A machine's `about-` says how to counter it, and must fit on one line.

hud-wave-of = Wave { $wave }/{ $last }
briefing-new = Wave { $wave } · New machine
briefing-boss = Wave { $wave } · Warning
about-skitter = It crouches before it leaps. Keep moving, and use the Scatter.
about-lancer = Its beam shows before it fires. Break its sight in a school.
about-drifter = What its lamp finds, its whole squad knows. Shoot it first.
about-bulwark = Shielded in front. Turn it with a lure, and shoot its back.
about-dredger = It swallows your cover. Circle it, and shoot whatever glows.
hud-restored = +{ $points } · Suit restored
hud-all-cleared = All { $wave } waves cleared
hud-endless = From here on, they never end

## Setting up a dive.

setup-difficulty = Difficulty
difficulty-easy = Easy
difficulty-normal = Normal
difficulty-hard = Hard
menu-continue = Continue
menu-saved = Wave { $wave } · { $level }
replace-title = Start a new run?
replace-warning = Once you clear its first wave, it replaces your saved run ({ $level }, wave { $wave }).
replace-confirm = New run
menu-lesson = Lesson
leave-saved = The run is kept. Continue, in the menu, starts it again from wave { $wave }.
levels-title = Where to dive
about-reef = Sunlit coral and open sand, with schools all over it.
about-wreck = A broken freighter in kelp, with decks and corners.
about-trench = Dusk, vents and glowing life, between high walls.

## The tutorial. `$controls` is `touch`, `pad` or `keys`.

lesson-cover = Fish are cover
lesson-ambush = Strike from cover
lesson-radar = Fish are radar
lesson-lure = The lure
lesson-skip =
    { $controls ->
        [touch] Skip lesson
        [pad] { KEY("scores") } skips the lesson
       *[keys] Enter skips the lesson
    }
lesson-approach =
    { $controls ->
        [touch] Go to the marked school. One thumb moves you, and the other looks around.
        [pad] Go to the marked school. The left stick moves you, and the right one looks around.
       *[keys] Go to the marked school. { KEY("forward") } { KEY("left") } { KEY("back") } { KEY("right") } move you, and the mouse looks around.
    }
lesson-auto-creep = Move into the middle of the school. Among fish you creep, unless you push past the dashed ring.
lesson-creep =
    { $controls ->
        [touch] Creep into the middle of the school: keep the stick inside its dashed ring.
        [pad] Push the stick halfway to creep into the middle of the school.
       *[keys] Hold { KEY("creep") } to creep into the middle of the school.
    }
lesson-too-fast =
    { $controls ->
        [touch] Running scatters the fish. Ease your thumb back inside the dashed ring.
        [pad] Running scatters the fish. Push the stick only halfway to creep.
       *[keys] Running scatters the fish. Hold { KEY("creep") } to creep.
    }
lesson-hidden = You are hidden: no machine can see you here. Stay with the fish.
lesson-shoot =
    { $controls ->
        [touch] A machine is looking for you. Shoot it with the big button: an ambush does double damage.
       *[keys] A machine is looking for you. Shoot it with { KEY("fire") }: an ambush does double damage.
    }
lesson-edge = A machine is looking for you. Creep towards it: from the edge of the school you can see out.
lesson-exposed = Out here it can see you. Slip back among the fish, and shoot it from there.
lesson-find = Another machine is hiding in the marked school. Go closer, and watch the fish.
lesson-flash = Fish flash silver and part wherever a machine runs. Close in, and shoot there.
lesson-throw =
    { $controls ->
        [touch] You can call cover to you. The pink button throws a lure.
       *[keys] You can call cover to you. Press { KEY("lure") } to throw a lure.
    }
lesson-wait = The nearest school is rushing to your lure.
lesson-screen = Creep into the ball of fish. Never stay long: a lure draws the shark too.

about-survival = Outlast the waves of machines, and grow stronger with each.
