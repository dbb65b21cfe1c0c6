## Setting up a match

setup-mode = Modo
setup-level = Nivel
setup-bots = Bots
setup-score = Meta
setup-time = Tiempo

## Hosting

host-title = Crear una partida
host-name = Nombre de la sala
host-password = Contraseña (opcional)
host-public = Admitir a gente de internet
host-remark = Quienes usen esta wifi o zona wifi verán tu sala en «Unirse». Solo se puede entrar desde tus redes locales o tu VPN.
host-remark-public = Podrá unirse cualquiera que llegue a este dispositivo, incluso por datos móviles: pon una contraseña. El router debe redirigir el puerto de la sala.
host-open = Abrir la sala
host-failed = No se pudo abrir la sala
host-notification = Sala abierta: «{ $name }»
host-stop = Detener
host-closed = La sala se ha cerrado
host-forgotten = No tuvo invitados durante { $minutes } minutos mientras el juego estaba oculto.

## Joining

join-title = Unirse a una partida
join-searching = Buscando salas en esta red…
join-advice = Aún no responde ninguna sala. Usa la wifi o la zona wifi del anfitrión. Algunas redes ocultan las salas: escribe entonces la dirección que muestra su pantalla.
join-recent = Recientes
join-address = Dirección del anfitrión
join-connect = Conectar
join-connecting = Conectando…
join-incompatible = Otra versión
join-full = Llena
join-playing = En partida
join-locked = Esta sala tiene contraseña
join-failed = No se pudo entrar
join-ended = Ya no estás en la sala

failure-bad-address = Eso no es una dirección. Prueba con una como 192.168.1.20 o con el nombre del equipo del anfitrión.
failure-unknown-name = No se encontró ningún equipo con ese nombre.
failure-no-network = Este dispositivo no puede usar la red: { $cause }
failure-no-answer = No hubo respuesta. O no hay ninguna sala allí, o un cortafuegos solo deja pasar paquetes en un sentido.
failure-version = El anfitrión tiene la versión { $host } y tú, la { $own }. Ambos necesitan el mismo juego y contenido.
failure-locked = Pide la contraseña al anfitrión.
failure-wrong-password = Esa no es la contraseña de esta sala.
failure-full = La sala está llena.
failure-kicked = El anfitrión te ha expulsado de la sala.
failure-host-left = El anfitrión se ha ido.
failure-away = Estuviste ausente más de dos minutos y perdiste tu plaza.
failure-replaced = Otra copia del juego, con los datos de este dispositivo, ha ocupado tu plaza.
failure-left = Has salido de la sala.

trouble-reconnecting = Reconectando. Guardamos tu plaza { $time }
trouble-silence = No llega nada del anfitrión: está fuera de alcance o los paquetes van en un solo sentido.
trouble-one-way = Los paquetes van en un solo sentido: oyes al anfitrión, pero él no te oye.
trouble-host-changing = Otro buzo se está haciendo cargo de la sala.

## The lobby

lobby-divers = Buzos
lobby-ready = Listo
lobby-not-ready = No listo
lobby-is-host = Anfitrión
lobby-is-loading = Cargando
lobby-start = Empezar
lobby-say = Chat
lobby-alone = Esperando a otro buzo
lobby-waiting = Empieza con dos buzos listos
lobby-host-unready = Falta que el anfitrión esté listo
lobby-countdown = Inmersión en { $seconds }
lobby-copied = Copiada
lobby-address = Escanea o escribe
host-unlisted = Otros programas ocupan los puertos de búsqueda: habrá que unirse por dirección.
lobby-no-network = Sin wifi ni zona wifi

kick-title = ¿Expulsar a este buzo?
kick-warning = { $name } saldrá de la sala y no podrá volver en cinco minutos.
kick-confirm = Expulsar

handover-title = ¿Ceder la sala?
handover-warning = { $name } será el anfitrión y tú te quedas como invitado. El marcador y el reloj siguen igual.
handover-confirm = Ceder
handover-to-other = Ahora el anfitrión es { $name }
handover-to-you = Ahora eres el anfitrión

say-hello = ¡Hola!
say-lets-go = ¡Vamos!
say-one-moment = Un momento
say-good-luck = ¡Suerte!
say-follow-me = Sígueme
say-help = ¡Ayuda!
say-nice-shot = ¡Buen tiro!
say-thanks = ¡Gracias!
say-sorry = ¡Perdón!
say-good-game = Bien jugado
say-rematch = ¿Revancha?
say-goodbye = Adiós

setup-teams = Equipos
lobby-shuffle = Mezclar
lobby-change-team = Cambiar de equipo
