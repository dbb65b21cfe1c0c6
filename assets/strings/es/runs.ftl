title-angler = Rape
about-angler = Se oculta en una bola de peces. Dispara a la que deja estela.
hud-boss-hidden = { $name }: busca la estela
hud-boss-exposed = { $name }: las agallas
title-wisp = Fuego fatuo
title-trawler = Arrastrero
about-trawler = Iza tu escondite. Dispara al cabrestante de abajo.
title-barrage_charge = Carga de profundidad

twist-swift = Veloz
twist-volatile = Volátil
twist-shielded = Con escudo
twist-mending = Repara

event-fish-run = Arribazón
event-fish-run-advice = Los bancos crecen y ocultan más, a ti y a ellas
event-depth-charges = Cargas de profundidad
event-depth-charges-advice = Evita los círculos. También destrozan máquinas
event-jetsam = Carga al agua
event-jetsam-advice = Caen suministros. Rompe las cajas a tiempo
