## Inviting people, and links from outside

invite-title = Invita a tus amigos
invite-network = Usa la misma wifi. Si no tiene internet, apaga los datos móviles.
invite-scan = Escanea el código con la cámara o abre esto en un navegador:
invite-scan-link = Escanea el código, o elige «Unirse» en el juego y escribe:
invite-share = Compartir el juego
invite-next-address = Otra dirección
invite-files = La página ofrece el juego para { $systems }.
invite-no-files = Para ofrecer el juego, pon su APK o sus paquetes junto al programa.
invite-guest = La página está en el dispositivo del anfitrión y no necesita internet.
invite-not-shared = El juego no se está compartiendo: tus amigos deben tenerlo ya.
invite-failed = No se puede compartir el juego en el puerto TCP { $port }: { $cause }
menu-send = Enviar
failure-version-page = Descarga la versión del anfitrión con un navegador en { $url }
failure-version-ask = Pide al anfitrión que comparta el juego y escanea el código de su sala.
link-title = ¿Unirte a esta sala?
link-asks = Un enlace te invita a la sala de { $address }.
link-leaves = Un enlace te invita a la sala de { $address }. Si te unes, saldrás de la partida o la sala en la que estás.
link-join = Unirse
link-decline = Ahora no
link-bad = Ese enlace no indica ninguna sala.

## The room’s web page

page-divers = { $count ->
    [one] { $count } buzo
   *[other] { $count } buzos
}
page-locked = Con contraseña
page-get = Consigue el juego
page-download = Descargar para { $system }
page-size = { $megabytes } MB
page-no-file = Este anfitrión no tiene el juego para { $system }.
page-no-files = Este anfitrión no tiene ninguna copia del juego. Quien lo tenga en Android puede enviarlo desde el menú principal.
page-choose = Elige abajo el archivo para tu dispositivo.
page-android-keep = Si el navegador te avisa, conserva el archivo. Luego ábrelo.
page-android-allow = Si te lo pide, permite apps de esta fuente.
page-android-install = Toca «Instalar» y vuelve a esta página.
page-windows-unpack = Conserva el archivo si el navegador te avisa y descomprímelo.
page-windows-run = Abre shoalfire.exe. Si Windows lo impide, elige «Más información» y «Ejecutar de todas formas».
page-windows-firewall = Permítelo en redes privadas cuando el firewall pregunte.
page-macos-unpack = Descomprime el archivo y abre Shoalfire.
page-macos-open = Si macOS se niega, elige «Abrir igualmente» en «Privacidad y seguridad».
page-macos-allow = Permite que busque dispositivos en la red local.
page-linux-unpack = Descomprime el archivo.
page-linux-run = Ejecuta bin/shoalfire.
page-linux-install = Para que funcione el botón de abajo, instálalo como indica su README.txt.
page-join = Únete a la sala
page-open = Abrir en Shoalfire
page-or-type = O elige «Unirse» en el juego y escoge esta sala o escribe
page-type = Elige «Unirse» en el juego y escoge esta sala o escribe
page-others = Otras descargas
page-file = Archivo
