hud-wave = Волна { $wave }
hud-begins = Начало через { $seconds }
hud-machines-left =
    { $count ->
        [one] Ещё { $count } машина
        [few] Ещё { $count } машины
       *[many] Ещё { $count } машин
    }
hud-wave-cleared = Волна отбита
hud-points = +{ $points }
hud-ambush-points = Засада +{ $points }
hud-ambush = Засада!
hud-sonar = Сонар: они примерно знают, где вы
hud-boss =
    { $phase ->
        [0] { $name }: сопла
        [1] { $name }: бак сзади
       *[2] { $name }: ядро
    }
hud-dead = Скафандр пробит
hud-killed-by = Причина гибели: { $killer }

hud-boost = Рывок
hud-lures = Приманки
hud-reload = Перезарядите
hud-no-ammo = Нет патронов
hud-got-health = + Здоровье
hud-got-ammo = + Патроны
hud-got-lure = + Приманка

hud-hidden = В укрытии
hud-partly-hidden = Почти в укрытии
hud-exposed = Стая распугана
hud-revealed = Вас видно

hud-shielded = Под щитом

hud-first-to = Игра до { $score }
hud-time-left = Осталось
hud-get-ready = Готовьтесь
hud-place = Место { $place } из { $count }
hud-against = Соперник: { $name }
hud-go = Вперёд!
hud-round = Раунд { $round }
hud-round-won = Раунд за вами
hud-round-lost = { $name } берёт раунд
hud-over = Матч окончен
hud-waiting = Ждём соперника
hud-back-in = Возвращение через { $seconds }
hud-await-revival = Напарник поднимет вас, если встанет рядом
hud-being-revived = Вас поднимают: { $percent }%
hud-revived-by = Вас поднимает на ноги { $name }
hud-revive = Нужна помощь: { $name }
hud-reviving = Поднимаем: { $name }

feed-joined = { $name } в игре
feed-left = { $name } выходит
feed-away = { $name } без связи
feed-back = { $name } снова здесь
feed-revived = поднимает
feed-gold = Золотой ящик

scores-diver = Водолаз
scores-deaths = Смерти
scores-revives = Спасено
scores-rounds = Раунды
scores-bot = Бот
scores-away = Нет связи
scores-left = Вне игры

goal-survival = Отбивайте волны вместе и поднимайте павших.
goal-salvage = Ящик ломается с двух попаданий. Золотые ценятся вдвое.
goal-deathmatch = Каждый сам за себя. Прячьтесь среди рыб.
goal-duel = Один на один, одна жизнь на раунд.

hint-find-fish =
    { $controls ->
        [touch] Машины близко. Прокрадитесь в стаю: там вас не видно.
        [pad] Идут машины. Отклоните стик наполовину и прокрадитесь в стаю: там вас не видно.
       *[keys] Машины близко. Зажмите { KEY("creep") } и прокрадитесь в стаю: там вас не видно.
    }
hint-creep =
    { $controls ->
        [touch] Бег пугает рыб. Верните палец внутрь пунктирного кольца.
        [pad] Бег распугивает рыбу. Отклоняйте стик только наполовину.
       *[keys] Бег пугает рыб. Зажмите { KEY("creep") }, чтобы красться.
    }
hint-ambush = Идите вместе со стаей. Выстрел из укрытия по беспечной машине бьёт вдвое сильнее.
hint-rival-ambush = Открывайте огонь из укрытия: первые выстрелы бьют сильнее.
hint-lure =
    { $controls ->
        [touch] Окружили? Розовая кнопка бросает приманку, и к ней мчится стая.
       *[keys] Окружили? { KEY("lure") } бросает приманку, и к ней мчится ближайшая стая.
    }
hint-boost =
    { $controls ->
        [touch] Машина присела или целится? Уйдите рывком: кнопка ».
       *[keys] Машина присела или целится? Уйдите рывком: { KEY("boost") }.
    }

touch-move = Тяните, чтобы идти
touch-look = Тяните здесь для обзора

team-first = Янтарные
team-second = Лиловые
hud-your-team = Ваша команда: { $team }
hud-own-score = Вы: { $score }
goal-team-deathmatch = Команда на команду. Прячьтесь среди рыб.
goal-team-salvage = Разбейте больше ящиков, чем другая команда.
results-team-won = Ваша команда победила
results-team-winner = Побеждают { $team }

hud-must-hide = Ищите стаю
hud-must-move = Смените стаю
hud-bubbling = Пузыри!
hud-seconds = { $value } с
hud-pulses = Импульсы
cue-bubbles = Пузыри
