hud-wave = Wave { $wave }
hud-begins = Begins in { $seconds }
hud-machines-left =
    { $count ->
        [one] { $count } machine left
       *[other] { $count } machines left
    }
hud-wave-cleared = Wave cleared
hud-points = +{ $points }
hud-ambush-points = Ambush +{ $points }
hud-ambush = Ambush!
hud-sonar = Sonar: they know roughly where you are
hud-boss =
    { $phase ->
        [0] { $name }: the vents
        [1] { $name }: the tank behind
       *[2] { $name }: the core
    }
hud-dead = Suit breached
hud-killed-by = Killed by: { $killer }

hud-boost = Boost
hud-lures = Lures
hud-reload = Reload
hud-no-ammo = No ammunition
hud-got-health = + Health
hud-got-ammo = + Ammunition
hud-got-lure = + Lure

hud-hidden = Hidden
hud-partly-hidden = Partly hidden
hud-exposed = Fish scattered
hud-revealed = Revealed

hud-shielded = Shielded

hud-first-to = First to { $score }
hud-time-left = Time left
hud-get-ready = Get ready
hud-place = Place { $place } of { $count }
hud-against = Against { $name }
hud-go = Go!
hud-round = Round { $round }
hud-round-won = You take the round
hud-round-lost = { $name } takes the round
hud-over = Match over
hud-waiting = Waiting for the other diver
hud-back-in = Back in { $seconds }
hud-await-revival = A mate can revive you by standing close
hud-being-revived = Being revived: { $percent }%
hud-revived-by = { $name } revived you
hud-revive = Revive { $name }
hud-reviving = Reviving { $name }

feed-joined = { $name } joined
feed-left = { $name } left
feed-away = { $name } dropped out
feed-back = { $name } is back
feed-revived = revived
feed-gold = Gold crate

scores-diver = Diver
scores-deaths = Deaths
scores-revives = Revives
scores-rounds = Rounds
scores-bot = Bot
scores-away = Away
scores-left = Left

goal-survival = Outlast the waves together, and revive fallen mates.
goal-salvage = Shoot crates twice to break them. Gold ones score double.
goal-deathmatch = All against all, with fish to hide in.
goal-duel = One against one, with one life a round.

hint-find-fish =
    { $controls ->
        [touch] Machines are coming. Creep into a school, where they cannot see you.
        [pad] Machines are coming. Creep into a school with half a stick: they cannot see you there.
       *[keys] Machines are coming. Hold { KEY("creep") } to creep into a school, where they cannot see you.
    }
hint-creep =
    { $controls ->
        [touch] Running scatters the fish. Ease your thumb back inside the dashed ring.
        [pad] Running scatters the fish. Push the stick only halfway to creep.
       *[keys] Running scatters the fish. Hold { KEY("creep") } to creep.
    }
hint-ambush = Move with the school. A shot from cover at an unwary machine does double damage.
hint-rival-ambush = Open fire from hiding: your first shots hit a rival harder.
hint-lure =
    { $controls ->
        [touch] Surrounded? The pink button throws a lure, and a school rushes to it.
       *[keys] Surrounded? { KEY("lure") } throws a lure, and the nearest school rushes to it.
    }
hint-boost =
    { $controls ->
        [touch] When a machine crouches or takes aim, » boosts you out of the way.
       *[keys] When a machine crouches or takes aim, { KEY("boost") } boosts you out of the way.
    }

touch-move = Drag to move
touch-look = Drag here to look

team-first = Amber
team-second = Violet
hud-your-team = Your team: { $team }
hud-own-score = You: { $score }
goal-team-deathmatch = Team against team, with fish to hide in.
goal-team-salvage = Break more crates than the other team.
results-team-won = Your team wins
results-team-winner = { $team } wins

hud-must-hide = Find fish
hud-must-move = Move on
hud-bubbling = Bubbles!
hud-seconds = { $value } s
hud-pulses = Pulses
cue-bubbles = Bubbles
