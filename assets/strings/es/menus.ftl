game-title = Shoalfire
game-tagline = Los peces son tu refugio y tu radar.
player-guest = Invitado

## Numbers

number-separator = { "\u00A0" }
number-point = ,
unit-percent = { $value } %
unit-degrees = { $value }°
unit-fps = { $value } fps
unit-milliseconds = { $value } ms
unit-times = { $value }×

## Login

login-guest = Jugar como invitado
login-sign-in-title = Iniciar sesión
login-sign-in = Iniciar sesión
login-to-create = Crear una cuenta
login-create-title = Cuenta nueva
login-create = Crear cuenta
login-to-sign-in = Ya tengo cuenta
login-name = Nombre
login-password = Contraseña
login-repeat = Repite la contraseña
login-remember = Recordarme
login-hint = Las cuentas guardan tus récords y no salen de este dispositivo.
login-busy = Un momento…

refusal-no-name = Escribe primero un nombre.
refusal-name-taken = Ese nombre ya existe aquí. Elige otro o inicia sesión.
refusal-unknown-name = Ninguna cuenta de este dispositivo tiene ese nombre.
refusal-short-password =
    { $least ->
        [one] La contraseña necesita al menos { $least } carácter.
       *[other] La contraseña necesita al menos { $least } caracteres.
    }
refusal-passwords-differ = Las contraseñas no coinciden. Escríbelas de nuevo.
refusal-wrong-password = Contraseña incorrecta. Prueba otra vez.
refusal-damaged-account = La contraseña guardada está dañada y no se puede comprobar.
refusal-too-many-accounts = En este dispositivo no cabe otra cuenta.
refusal-system-failure = No se pudo procesar la contraseña. Prueba otra vez.

## Saves

save-mistyped = Una línea de { $file } no se puede usar. Se ha cargado el resto.
save-restored = { $file } estaba dañado: se apartó y se cargó su última copia buena.
save-lost = { $file } estaba dañado y sin copia buena: se apartó y se empezó de cero.
save-older = { $file } es anterior a Shoalfire 0.1.0 y no se puede usar: se apartó en la misma carpeta.
save-newer = { $file } es de un Shoalfire más reciente: no se toca, y los cambios no se guardarán.
save-unreadable = No se puede leer { $file }: no se toca, y los cambios no se guardarán.
save-unwritable = No se puede guardar { $file }: los cambios durarán solo hasta que salgas.

## Main menu

menu-play = Jugar
menu-host = Crear sala
menu-join = Unirse
menu-settings = Ajustes
menu-sign-out = Cerrar sesión
menu-quit = Salir
menu-best = Récord: { $score } · oleada { $wave }
menu-no-dives = Aún sin récord

## Settings

settings-controls = Controles
settings-sensitivity = Sensibilidad al mirar
settings-zoom-sensitivity = Sensibilidad con zoom
settings-gyroscope-sensitivity = Sensibilidad al inclinar
settings-invert = Invertir la vista
settings-aim-assist = Ayuda al apuntar
settings-auto-fire = Disparo automático
settings-auto-creep = Sigilo en los bancos
settings-gyroscope = Apuntar inclinando
settings-haptics = Vibrar con los golpes
settings-layout = Colocar los botones
settings-picture = Imagen
settings-quality = Calidad
settings-automatic = Automática: { $value }
settings-low = Baja
settings-medium = Media
settings-high = Alta
settings-frame-cap = Fotogramas
settings-uncapped = Como la pantalla
settings-governor = Mantener la fluidez
settings-field-of-view = Campo de visión
settings-fish = Número de peces
settings-auto-fish = Peces automáticos
settings-fullscreen = Pantalla completa
settings-sound = Sonido
settings-master = Volumen general
settings-effects = Efectos
settings-music = Música
settings-done = Listo

layout-advice = Arrastra un botón para moverlo. La palanca aparece donde apoyes el pulgar en este lado.
layout-size = Tamaño
layout-opacity = Opacidad
layout-mirror = Espejo
layout-reset = Restaurar
layout-more = Más
layout-second-fire = Un segundo botón de disparo
layout-reload = Un botón de recarga
layout-creep = Un botón que mantiene el sigilo
layout-weapons = Un botón para cada arma
layout-reset-all = Restaurar todo

## Loading

loading-heading = Próxima inmersión
loading-cancel = Cancelar
loading-failed = No se pudo iniciar la inmersión
loading-back = Atrás

stage-level = Tallando las rocas
stage-seabed = Cultivando el coral
stage-fish = Reuniendo los peces
stage-others = Esperando a los demás buzos
stage-join = Sellando el traje

failure-stalled = La carga lleva medio minuto sin avanzar, en «{ $stage }».
failure-lost = La carga se detuvo de improviso, en «{ $stage }».
failure-server = La partida se detuvo de improviso.

tip-cover = Las máquinas apenas ven a través de un banco. Avanza con sigilo dentro de uno y déjalas pasar.
tip-radar = Un destello plateado en un banco indica que algo lo asustó. Observa a los peces para hallar a las máquinas.
tip-creep = Correr asusta a los peces y abre un hueco a tu alrededor. El sigilo no asusta a nadie.
tip-lure = Lanza un cebo y el banco más cercano se arremolina en torno a él: una cortina de humo viva.
tip-reveal = Disparar te delata un instante. Dispara y muévete.
tip-edge = Desde el borde de un banco ves el exterior, y los peces aún te ocultan.

## Pause

pause-title = En pausa
pause-live = Sigue el juego
pause-scores = Puntos
pause-end = Terminar partida
pause-resume = Continuar
pause-settings = Ajustes
pause-leave = Abandonar
pause-controls = Controles

leave-title = ¿Abandonar esta inmersión?
leave-warning = La inmersión termina aquí y no se podrá reanudar.
leave-guest = La partida sigue sin ti.
leave-room = ¿Cerrar la sala?
leave-hosting = Eres el anfitrión, así que la sala se cierra para todos.
leave-passing-title = ¿Salir de la sala?
leave-passing = Otro buzo pasa a ser el anfitrión y la sala sigue sin ti.
end-title = ¿Terminar la partida?
end-warning = Todos verán el marcador tal como está y volverán a la sala.
leave-stay = Quedarme
leave-confirm = Salir

## Controls

action-move = Moverse
action-look = Mirar
action-fire = Disparar
action-zoom = Zoom
action-boost = Impulso
action-creep = Sigilo
action-jump = Saltar
action-reload = Recargar
action-weapons = Armas
action-lure = Lanzar cebo
action-strike = Golpear
action-scores = Puntos
action-pause = Pausa

thumbs-move = Arrastra en el lado libre
thumbs-creep = Automático entre peces
thumbs-look = Arrastra, aun desde un botón
thumbs-zoom = Mantén el disparo del Arpón
thumbs-reload = Es automático
thumbs-weapons = Toca la munición

## Results

results-wave = Llegaste a la oleada { $wave }
results-score = Puntos
results-new-best = Nuevo récord
results-kills = Bajas
results-ambushes = Emboscadas
results-accuracy = Precisión
results-no-shots = –
results-time = Tiempo
results-again = Otra inmersión
results-menu = Menú
results-won = Has ganado
results-winner = Gana { $name }
results-draw = Empate
results-rematch = Revancha
results-next = Piden revancha: { $ready } de { $people }. La sala se abre en { $seconds }.

ending-all-down = Han caído todos los buzos
ending-time-up = Se acabó el tiempo
ending-score = Se alcanzó la puntuación límite
ending-stalemate = Demasiadas rondas empatadas
ending-forfeit = El otro buzo se fue
ending-stopped = El anfitrión terminó la partida

## Crashes

crash-title = Shoalfire falló la última vez
crash-offer = Un informe indica en qué parte del programa ocurrió. Solo se envía a quien tú elijas.
crash-file = Un informe indica en qué parte del programa ocurrió: { $path }
crash-share = Compartir el informe
crash-close = Cerrar
graphics-lost = El sistema reinició los gráficos y Shoalfire debe cerrarse. Tu progreso está guardado: abre el juego de nuevo para continuar.

## The aquarium

aquarium-swim = Nadar
aquarium-keys = { KEY("fire") }: seguir a un pez · { KEY("zoom") }: asustar · { KEY("lure") }: cebo · { KEY("jump") }: subir · { KEY("boost") }: acelerar · { KEY("scores") }: controles
aquarium-processor = Los calcula
aquarium-cpu = El procesador
aquarium-gpu = La GPU
aquarium-no-gpu = El procesador se queda con los peces: { $cause }
aquarium-explain = Examinar un pez
aquarium-no-insight = Los peces de la GPU no se leen de vuelta, así que no se pueden examinar.

rule-separation = Separación
rule-spacing = Espacio en el banco
rule-alignment = Alineación
rule-alignment-reach = Radio de alineación
rule-cohesion = Cohesión
rule-cohesion-reach = Radio de cohesión
rule-neighbours = Vecinos a la vista
rule-following = Seguir al líder
rule-stranger-separation = Evitar otros bancos
rule-stranger-spacing = Espacio entre bancos
rule-clearance = Distancia a la roca
rule-alarm-speed = Velocidad de la alarma
rule-alarm-reach = Alcance de la alarma

insight-following = Líder
insight-company = Vecinos
insight-flight = Huida
insight-legend = Vecinos a menos de { $sight } m: { $count }. Sus sondas acaban en aro si hay paso y en cruz si hay roca.

loading-dive = Bucear
