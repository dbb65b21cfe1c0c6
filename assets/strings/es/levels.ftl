title-wreck = El Pecio
title-trench = La Fosa
