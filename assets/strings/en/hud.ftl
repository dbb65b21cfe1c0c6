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

hud-diver = Diver
hud-deaths = Deaths

hint-find-fish = Machines are coming. Hold C to creep into a school, where they cannot see you.
hint-creep = Running scatters the fish. Hold C to creep.
hint-ambush = Move with the school. A shot from cover at an unwary machine does double damage.
hint-lure = Surrounded? Q throws a lure, and the nearest school rushes to it.
hint-boost = When a machine crouches or takes aim, Shift boosts you out of the way.

touch-move = Drag to move
touch-look = Drag here to look
