# What players call each level, and a sentence about it: `title-` or `blurb-`, and the name of its file.

title-wreck = The Wreck
title-trench = The Trench
blurb-reef = Sunlit coral and open sand. Long sight lines, and schools to cross them in.
blurb-wreck = A broken freighter in kelp. Fight through its holds, or take the decks.
blurb-trench = Dusk, smoke and living light. Ride the springs up to the shelves.
