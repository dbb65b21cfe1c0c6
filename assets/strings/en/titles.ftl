# What players call modes, levels, weapons and blueprints: `title-` and the name of the file.
# Whatever has no title here is shown by that name.

title-reef = The Reef
title-needler = Needler
title-harpoon = Harpoon
title-scatter = Scatter
title-skitter = Skitter
title-lancer = Lancer
title-strike = Strike
title-survival = Survival
title-salvage = Salvage
title-deathmatch = Deathmatch
title-duel = Duel
title-bulwark = Bulwark
title-drifter = Drifter
title-dredger = Dredger
title-shark = Shark
title-aquarium = Aquarium
