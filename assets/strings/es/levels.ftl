title-wreck = El Pecio
title-trench = La Fosa
blurb-reef = Coral al sol y arena abierta. Se ve de lejos: cruza dentro de un banco.
blurb-wreck = Un carguero partido entre algas. Lucha en sus bodegas o toma la cubierta.
blurb-trench = Penumbra, humo y luz viva. Sube a las cornisas con los manantiales.
