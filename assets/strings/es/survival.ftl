upgrades-choose = Elige una mejora
upgrades-hurry = Elige una mejora · { $seconds }
upgrades-held = Mejoras
family-shoal = Banco
family-weapon = Arma
family-suit = Traje
title-cleaner_wrasse = Pez limpiador
about-cleaner_wrasse = En una oleada, los bancos te curan, y un momento al salir. Más si no disparas.
title-living_shield = Escudo vivo
about-living_shield = En un banco, y un momento después, los peces paran la mayor parte del daño.
title-moray = Morena
about-moray = Los disparos desde un banco, o justo al salir, dañan mucho más. También las emboscadas.
title-lateral_line = Línea lateral
about-lateral_line = En un banco, percibes máquinas tras peces y rocas, y dañas más.
title-pilot_fish = Pez piloto
about-pilot_fish = Un banco te sigue si vas con sigilo, que ahora es rápido. Desde él dañas más.
title-soft_fins = Aletas suaves
about-soft_fins = Corres más, y correr o impulsarte no hace ruido ni asusta a los peces.
title-hushed_rounds = Tiro silencioso
about-hushed_rounds = Tus disparos apenas suenan, no asustan a los peces ni te delatan.
title-stampede = Estampida
about-stampede = Dispara a un banco, y los peces golpean a toda máquina dentro o cerca.
title-eel_lure = Cebo anguila
about-eel_lure = Tus cebos electrocutan a las máquinas cercanas. Llevas uno más.
title-chum = Carnada
about-chum = El tiburón te respeta y caza máquinas en torno a tus cebos. Llevas uno más.
title-drum = Tambor
about-drum = El Aguijón carga el doble y dispara más rápido, pero se dispersa más.
title-barbs = Arpón dentado
about-barbs = El Arpón es más rápido y fuerte, perfora blindaje y ensarta a cuatro.
title-choke = Estrangulador
about-choke = El Trabuco agrupa el tiro, daña más, llega más lejos y no rompe el banco.
title-short_fuse = Mecha corta
about-short_fuse = Las máquinas que destruyes estallan, y las manadas caen en cadena.
title-backwash = Resaca
about-backwash = El impulso golpea a las máquinas cercanas. Tienes uno más.
title-jet_loader = Cargador a chorro
about-jet_loader = El impulso recarga tu arma y se recupera antes.
title-salvage_claw = Garra
about-salvage_claw = Las bajas de cerca te curan, y tu golpe es mucho más fuerte.
title-trim_tanks = Lastre ligero
about-trim_tanks = Corres tanto como un Saltarín, y tu sigilo es más veloz.

hud-wave-of = Oleada { $wave }/{ $last }
briefing-new = Oleada { $wave } · Máquina nueva
briefing-boss = Oleada { $wave } · Peligro
about-skitter = Se agacha antes de saltar. No pares, y usa el Trabuco.
about-lancer = Su haz se ve antes del disparo. Piérdelo en un banco.
about-drifter = Avisa a su escuadra de lo que alumbra. Derríbalo primero.
about-bulwark = Blindado por delante. Gíralo con un cebo y dale por detrás.
about-dredger = Se traga tu refugio. Rodéala y dispara a lo que brille.
hud-restored = +{ $points } · Traje reparado
hud-all-cleared = { $wave } oleadas superadas
hud-endless = Desde aquí, no acaban nunca

setup-difficulty = Dificultad
difficulty-easy = Fácil
difficulty-normal = Normal
difficulty-hard = Difícil
menu-continue = Continuar
menu-saved = Oleada { $wave } · { $level }
replace-title = ¿Empezar otra partida?
replace-warning = Cuando superes su primera oleada, sustituirá a tu partida guardada ({ $level }, oleada { $wave }).
replace-confirm = Nueva partida
menu-lesson = Lección
leave-saved = La partida queda guardada. Continuar, en el menú, la retoma desde la oleada { $wave }.
levels-title = Dónde bucear
about-reef = Coral soleado y arena abierta, con bancos de peces por doquier.
about-wreck = Un carguero roto entre algas, con cubiertas y rincones.
about-trench = Penumbra, fumarolas y vida luminosa entre altos muros.

lesson-cover = Los peces te ocultan
lesson-ambush = Ataca a cubierto
lesson-radar = Los peces son tu radar
lesson-lure = El cebo
lesson-skip =
    { $controls ->
        [touch] Saltar lección
        [pad] { KEY("scores") } salta la lección
       *[keys] Intro salta la lección
    }
lesson-approach =
    { $controls ->
        [touch] Ve al banco marcado. Un pulgar te mueve y el otro gira la vista.
        [pad] Ve al banco marcado. El stick izquierdo te mueve y el derecho gira la vista.
       *[keys] Ve al banco marcado. Muévete con { KEY("forward") } { KEY("left") } { KEY("back") } { KEY("right") } y mira con el ratón.
    }
lesson-auto-creep = Ve al centro del banco. Entre peces vas con sigilo, salvo que pases del aro punteado.
lesson-creep =
    { $controls ->
        [touch] Entra con sigilo al centro del banco: no saques la palanca del anillo punteado.
        [pad] Inclina el stick a medias para ir con sigilo al centro del banco.
       *[keys] Mantén { KEY("creep") } para entrar con sigilo al centro del banco.
    }
lesson-too-fast =
    { $controls ->
        [touch] Correr espanta a los peces. Vuelve con el pulgar al interior del aro punteado.
        [pad] Correr dispersa a los peces. Inclina el stick solo a medias.
       *[keys] Correr espanta a los peces. Mantén { KEY("creep") } para ir con sigilo.
    }
lesson-hidden = Aquí ninguna máquina te ve. Quédate con los peces.
lesson-shoot =
    { $controls ->
        [touch] Una máquina te busca. Dispara con el botón grande: la emboscada hace doble daño.
       *[keys] Una máquina te busca. Dispara con { KEY("fire") }: la emboscada hace doble daño.
    }
lesson-edge = Una máquina te busca. Acércate con sigilo: desde el borde del banco se ve lo de fuera.
lesson-exposed = Aquí fuera puede verte. Vuelve con los peces y dispara desde allí.
lesson-find = Otra máquina se oculta en el banco marcado. Acércate y observa a los peces.
lesson-flash = Los peces destellan y se apartan donde corre una máquina. Acércate y dispara ahí.
lesson-throw =
    { $controls ->
        [touch] Puedes atraer tu refugio. El botón rosa lanza un cebo.
       *[keys] Puedes atraer tu refugio. Pulsa { KEY("lure") } para lanzar un cebo.
    }
lesson-wait = El banco más cercano acude a tu cebo.
lesson-screen = Entra con sigilo en la bola de peces. No te demores: el cebo atrae al tiburón.

about-survival = Resiste las oleadas de máquinas y mejora tras cada una.
