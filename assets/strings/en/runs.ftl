## The machines of the later waves.

title-angler = Angler
about-angler = It hides in a ball of fish. Shoot into the one with a wake.
hud-boss-hidden = { $name }: find the wake
hud-boss-exposed = { $name }: the gills
title-wisp = Wisp
title-trawler = Trawler
about-trawler = It hoists your cover away. Shoot the winch underneath.
title-barrage_charge = Depth charge

## The twists of elite machines, as their tags show them.

twist-swift = Swift
twist-volatile = Volatile
twist-shielded = Shielded
twist-mending = Mending

## The events of a wave: a title, and a line of advice.

event-fish-run = Fish run
event-fish-run-advice = The schools swell, and hide more on both sides
event-depth-charges = Depth charges
event-depth-charges-advice = Keep out of the rings. They wreck machines too
event-jetsam = Jetsam
event-jetsam-advice = Supplies are sinking. Break the crates while they last
