## Setting up a match

setup-mode = Режим
setup-level = Уровень
setup-bots = Боты
setup-score = Игра до
setup-time = Время

## Hosting

host-title = Создать матч
host-name = Название комнаты
host-password = Пароль (необязательно)
host-public = Пускать игроков из интернета
host-remark = Все в этой сети Wi-Fi или точке доступа увидят комнату в разделе «Найти игру». Войти можно только из ваших локальных сетей или VPN.
host-remark-public = Войти сможет любой, кому доступно это устройство, даже по мобильной сети, поэтому задайте пароль. На роутере нужно пробросить порт комнаты.
host-open = Открыть комнату
host-failed = Комната не открылась
host-notification = Открыта комната «{ $name }»
host-stop = Закрыть
host-closed = Комната закрылась
host-forgotten = Игра была свёрнута, а гостей не было { $minutes } мин.

## Joining

join-title = Найти игру
join-searching = Ищем комнаты в этой сети…
join-advice = Пока не ответила ни одна комната. Подключитесь к Wi-Fi или точке доступа хоста. Некоторые сети скрывают комнаты: тогда введите адрес с экрана хоста.
join-recent = Недавние
join-address = Адрес хоста
join-connect = Войти
join-connecting = Подключение…
join-incompatible = Другая версия
join-full = Мест нет
join-playing = В матче
join-locked = Комната закрыта паролем
join-failed = Не удалось войти
join-ended = Вы больше не в комнате

failure-bad-address = Это не адрес. Введите что-то вроде 192.168.1.20 или имя компьютера хоста.
failure-unknown-name = Компьютер с таким именем не найден.
failure-no-network = Это устройство не может выйти в сеть: { $cause }
failure-no-answer = Ответа нет. Либо там нет комнаты, либо брандмауэр пропускает пакеты только в одну сторону.
failure-version = У хоста версия { $host }, а у вас { $own }. Игра и её содержимое должны совпадать.
failure-locked = Спросите пароль у хоста.
failure-wrong-password = Пароль к этой комнате не подходит.
failure-full = В комнате нет мест.
failure-kicked = Хост выгнал вас из комнаты.
failure-host-left = Хост вышел.
failure-away = Вас не было больше двух минут, и ваше место освободили.
failure-replaced = Ваше место заняла другая копия игры с сохранениями этого устройства.
failure-left = Вы вышли из комнаты.

trouble-reconnecting = Переподключение. Место за вами ещё { $time }
trouble-silence = От хоста ничего не приходит: он недоступен, или пакеты идут только в одну сторону.
trouble-one-way = Пакеты идут только в одну сторону: вы слышите хоста, а он вас нет.
trouble-host-changing = Комнату принимает другой игрок.

## The lobby

lobby-divers = Игроки
lobby-ready = Готов
lobby-not-ready = Не готов
lobby-is-host = Хост
lobby-is-loading = Загрузка
lobby-start = Начать
lobby-say = Чат
lobby-alone = Ждём ещё одного водолаза
lobby-waiting = Начнём, когда двое будут готовы
lobby-host-unready = Ждём готовности хоста
lobby-countdown = Погружение через { $seconds }
lobby-copied = Скопировано
lobby-address = Код или адрес
host-unlisted = Порты поиска заняты другими программами, поэтому подключаться придётся по адресу.
lobby-no-network = Нет Wi-Fi и точки доступа

kick-title = Выгнать этого игрока?
kick-warning = { $name } покинет комнату и пять минут не сможет вернуться.
kick-confirm = Выгнать

handover-title = Передать комнату?
handover-warning = Хостом станет { $name }, а вы останетесь гостем. Счёт и время сохранятся.
handover-confirm = Передать
handover-to-other = Теперь хост — { $name }
handover-to-you = Теперь вы хост

say-hello = Привет!
say-lets-go = Погнали!
say-one-moment = Минутку
say-good-luck = Удачи!
say-follow-me = За мной
say-help = Помогите!
say-nice-shot = Метко!
say-thanks = Спасибо!
say-sorry = Извините!
say-good-game = Хорошая игра
say-rematch = Реванш?
say-goodbye = Пока

setup-teams = Команды
lobby-shuffle = Смешать
lobby-change-team = Сменить команду
