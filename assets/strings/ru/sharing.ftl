## Inviting people, and links from outside

invite-title = Позвать друзей
invite-network = Войдите в ту же сеть Wi-Fi. Нет интернета? Отключите мобильный.
invite-scan = Наведите камеру на код или откройте в браузере:
invite-scan-link = Наведите камеру на код или введите в «Найти игру»:
invite-share = Раздавать игру
invite-next-address = Другой адрес
invite-files = На странице есть игра для: { $systems }.
invite-no-files = Чтобы раздавать игру, положите её APK или архивы рядом с программой.
invite-guest = Страница открывается с устройства хоста, интернет не нужен.
invite-not-shared = Игра не раздаётся: она уже должна быть у друзей.
invite-failed = Не удаётся раздавать игру через TCP-порт { $port }: { $cause }
menu-send = Отправить
failure-version-page = Версию хоста можно скачать в браузере: { $url }
failure-version-ask = Попросите хоста раздать игру и отсканируйте код в его комнате.
link-title = Войти в эту комнату?
link-asks = Ссылка приглашает вас в комнату по адресу { $address }.
link-leaves = Ссылка приглашает вас в комнату по адресу { $address }. Войдя в неё, вы покинете текущий матч или комнату.
link-join = Войти
link-decline = Не сейчас
link-bad = В этой ссылке нет адреса комнаты.

## The room’s web page

page-divers = Игроков: { $count }
page-locked = Нужен пароль
page-get = Установите игру
page-download = Скачать для { $system }
page-size = { $megabytes } МБ
page-no-file = У этого хоста нет игры для { $system }.
page-no-files = У этого хоста нет файлов игры. Друг, у которого она есть на Android, может отправить её из главного меню.
page-choose = Выберите ниже файл для своего устройства.
page-android-keep = Если браузер предупредит, всё равно сохраните файл и откройте его.
page-android-allow = Если нужно, разрешите установку из этого источника.
page-android-install = Нажмите «Установить» и вернитесь сюда.
page-windows-unpack = Сохраните файл, даже если браузер предупредит, и распакуйте его.
page-windows-run = Запустите shoalfire.exe. Если Windows против: «Подробнее», затем «Выполнить в любом случае».
page-windows-firewall = Когда спросит брандмауэр, разрешите доступ в частных сетях.
page-macos-unpack = Распакуйте файл и откройте Shoalfire.
page-macos-open = Если macOS откажет, разрешите запуск в разделе «Конфиденциальность и безопасность».
page-macos-allow = Разрешите поиск устройств в локальной сети.
page-linux-unpack = Распакуйте файл.
page-linux-run = Запустите bin/shoalfire.
page-linux-install = Чтобы работала кнопка ниже, установите игру, как сказано в её README.txt.
page-join = Войдите в комнату
page-open = Открыть в Shoalfire
page-or-type = Или нажмите в игре «Найти игру» и выберите эту комнату либо введите
page-type = Нажмите в игре «Найти игру» и выберите эту комнату либо введите
page-others = Другие файлы
page-file = Файл
