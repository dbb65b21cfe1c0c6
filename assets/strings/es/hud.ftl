hud-wave = Oleada { $wave }
hud-begins = Empieza en { $seconds }
hud-machines-left =
    { $count ->
        [one] Queda { $count } máquina
       *[other] Quedan { $count } máquinas
    }
hud-wave-cleared = Oleada superada
hud-points = +{ $points }
hud-ambush-points = Emboscada +{ $points }
hud-ambush = ¡Emboscada!
hud-sonar = Sonar: saben más o menos dónde estás
hud-boss =
    { $phase ->
        [0] { $name }: las toberas
        [1] { $name }: el tanque trasero
       *[2] { $name }: el núcleo
    }
hud-dead = Traje perforado
hud-killed-by = Te eliminó: { $killer }

hud-boost = Impulso
hud-lures = Cebos
hud-reload = Recarga
hud-no-ammo = Sin munición
hud-got-health = + Salud
hud-got-ammo = + Munición
hud-got-lure = + Cebo

hud-hidden = A cubierto
hud-partly-hidden = Medio a cubierto
hud-exposed = Peces dispersos
hud-revealed = Al descubierto

hud-shielded = Con escudo

hud-first-to = Meta: { $score }
hud-time-left = Tiempo
hud-get-ready = Prepárate
hud-place = Puesto { $place } de { $count }
hud-against = Contra { $name }
hud-go = ¡Ya!
hud-round = Ronda { $round }
hud-round-won = Ganas la ronda
hud-round-lost = { $name } gana la ronda
hud-over = Fin de la partida
hud-waiting = Esperando al otro buzo
hud-back-in = Vuelves en { $seconds }
hud-await-revival = Un aliado puede reanimarte si se acerca
hud-being-revived = Reanimándote: { $percent } %
hud-revived-by = { $name } te ha reanimado
hud-revive = Reanima a { $name }
hud-reviving = Reanimando a { $name }

feed-joined = { $name } se ha unido
feed-left = { $name } se ha ido
feed-away = { $name } sin conexión
feed-back = { $name } ha vuelto
feed-revived = reanimó a
feed-gold = Caja dorada

scores-diver = Buzo
scores-deaths = Muertes
scores-revives = Auxilios
scores-rounds = Rondas
scores-bot = Bot
scores-away = Ausente
scores-left = Se fue

goal-survival = Resiste las oleadas en equipo y reanima a los caídos.
goal-salvage = Rompe cajas de dos disparos. Las doradas valen el doble.
goal-deathmatch = Todos contra todos, con peces donde ocultarse.
goal-duel = Uno contra uno, con una vida por ronda.

hint-find-fish =
    { $controls ->
        [touch] Vienen máquinas. Entra con sigilo en un banco de peces: allí no te ven.
        [pad] Vienen máquinas. Entra en un banco con el stick a medias: allí no te ven.
       *[keys] Vienen máquinas. Mantén { KEY("creep") } y entra con sigilo en un banco de peces: allí no te ven.
    }
hint-creep =
    { $controls ->
        [touch] Correr espanta a los peces. Vuelve con el pulgar al interior del aro punteado.
        [pad] Correr dispersa a los peces. Inclina el stick solo a medias.
       *[keys] Correr espanta a los peces. Mantén { KEY("creep") } para ir con sigilo.
    }
hint-ambush = Avanza con el banco. Disparar a cubierto a una máquina desprevenida hace el doble de daño.
hint-rival-ambush = Abre fuego a cubierto: tus primeros disparos hacen más daño.
hint-lure =
    { $controls ->
        [touch] ¿Te rodean? El botón rosa lanza un cebo y un banco acude a él.
       *[keys] ¿Te rodean? { KEY("lure") } lanza un cebo y el banco más cercano acude a él.
    }
hint-boost =
    { $controls ->
        [touch] Si una máquina se agacha o apunta, apártate con el impulso ».
       *[keys] Si una máquina se agacha o apunta, apártate con un impulso: { KEY("boost") }.
    }

touch-move = Arrastra para moverte
touch-look = Arrastra aquí para mirar

team-first = Ámbar
team-second = Violeta
hud-your-team = Tu equipo: { $team }
hud-own-score = Tú: { $score }
goal-team-deathmatch = Equipo contra equipo, con peces donde ocultarse.
goal-team-salvage = Rompe más cajas que el otro equipo.
results-team-won = Gana tu equipo
results-team-winner = Gana { $team }

hud-must-hide = Busca peces
hud-must-move = Muévete
hud-bubbling = ¡Burbujas!
hud-seconds = { $value } s
hud-pulses = Pulsos
cue-bubbles = Burbujas
