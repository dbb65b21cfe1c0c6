title-night = Night
about-night = A full moon. Everyone sees half as far, and scared fish light up.
title-one_shot = One Shot
about-one_shot = One harpoon kills anything but a boss, unless it hits armour. A miss costs a reload.
title-frenzy = Frenzy
about-frenzy = Four hungry sharks bite whoever is in the open. A school keeps them off.
title-sardine_run = Sardine Run
about-sardine_run = Twenty thick schools. Anyone could be in any of them.
title-endless_lures = Endless Lures
about-endless_lures = Lures fly further, and come back in 4 seconds.
title-slipstream = Slipstream
about-slipstream = Four boosts that recharge fast, and a quicker run.
title-low_gravity = Low Gravity
about-low_gravity = Divers jump three times as high, and sink slowly.
title-frenzy_shark = Hungry shark

mutators-title = Mutators
mutators-about = Twists for the next match, which then sets no best score.
mutators-full = A match can have no more than these.
mutators-none = None
mutators-count = { $count ->
    [one] { $count } mutator
   *[other] { $count } mutators
}
mutators-unranked = A match with mutators sets no best
