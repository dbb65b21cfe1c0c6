game-title = Shoalfire
game-tagline = Рыбы — ваше укрытие и ваш радар.
player-guest = Гость

## Numbers

number-separator = { "\u00A0" }
number-point = ,
unit-percent = { $value }%
unit-degrees = { $value }°
unit-fps = { $value } кадр/с
unit-milliseconds = { $value } мс
unit-times = { $value }×

## Login

login-guest = Играть как гость
login-sign-in-title = Вход
login-sign-in = Войти
login-to-create = Создать аккаунт
login-create-title = Новый аккаунт
login-create = Создать
login-to-sign-in = У меня есть аккаунт
login-name = Имя
login-password = Пароль
login-repeat = Пароль ещё раз
login-remember = Запомнить меня
login-hint = Аккаунт хранит ваши рекорды и остаётся на этом устройстве.
login-busy = Минутку…

refusal-no-name = Сначала введите имя.
refusal-name-taken = Это имя здесь уже занято. Выберите другое или войдите.
refusal-unknown-name = На этом устройстве нет аккаунта с таким именем.
refusal-short-password =
    { $least ->
        [one] В пароле нужен хотя бы { $least } символ.
        [few] В пароле нужно хотя бы { $least } символа.
       *[many] В пароле нужно хотя бы { $least } символов.
    }
refusal-passwords-differ = Пароли не совпадают. Введите их снова.
refusal-wrong-password = Неверный пароль. Попробуйте снова.
refusal-damaged-account = Сохранённый пароль повреждён, и его нельзя проверить.
refusal-too-many-accounts = На этом устройстве нет места для нового аккаунта.
refusal-system-failure = Не удалось обработать пароль. Попробуйте снова.

## Saves

save-mistyped = Одна строка в { $file } непригодна. Остальное загружено.
save-restored = Файл { $file } был повреждён: он отложен, и загружена последняя исправная копия.
save-lost = Файл { $file } был повреждён, а исправной копии нет: он отложен и начат заново.
save-older = Файл { $file } создан до Shoalfire 0.1.0 и не подходит: он отложен в той же папке.
save-newer = Файл { $file } создан более новой версией Shoalfire: он не тронут, и изменения не сохранятся.
save-unreadable = Файл { $file } не читается: он не тронут, и изменения не сохранятся.
save-unwritable = Файл { $file } не сохраняется: изменения действуют только до выхода.

## Main menu

menu-play = Играть
menu-host = Создать игру
menu-join = Найти игру
menu-settings = Настройки
menu-sign-out = Выйти
menu-quit = Закрыть
menu-best = Рекорд: { $score } · волна { $wave }
menu-no-dives = Рекорда пока нет

## Settings

settings-controls = Управление
settings-sensitivity = Скорость обзора
settings-zoom-sensitivity = Скорость в прицеле
settings-gyroscope-sensitivity = Скорость наклоном
settings-invert = Инверсия обзора
settings-aim-assist = Помощь в наводке
settings-auto-fire = Автоогонь
settings-auto-creep = Красться в стае
settings-gyroscope = Наводка наклоном
settings-haptics = Вибрация
settings-layout = Расставить кнопки
settings-picture = Графика
settings-quality = Качество
settings-automatic = Авто: { $value }
settings-low = Низкое
settings-medium = Среднее
settings-high = Высокое
settings-frame-cap = Частота кадров
settings-uncapped = Как у экрана
settings-governor = Держать плавность
settings-field-of-view = Поле зрения
settings-fish = Число рыб
settings-auto-fish = Подбирать число рыб
settings-fullscreen = Во весь экран
settings-sound = Звук
settings-master = Общая громкость
settings-effects = Эффекты
settings-music = Музыка
settings-done = Готово

layout-advice = Перетащите кнопку, чтобы сдвинуть её. Стик появляется там, где палец коснётся этой стороны.
layout-size = Размер
layout-opacity = Яркость
layout-mirror = Зеркало
layout-reset = Сброс
layout-more = Ещё
layout-second-fire = Вторая кнопка огня
layout-reload = Кнопка перезарядки
layout-creep = Кнопка «красться всегда»
layout-weapons = Кнопка для каждого оружия
layout-reset-all = Сбросить всё

## Loading

loading-heading = Погружение
loading-cancel = Отмена
loading-failed = Погружение не началось
loading-back = Назад

stage-level = Высекаем скалы
stage-seabed = Выращиваем кораллы
stage-fish = Собираем рыб
stage-others = Ждём остальных водолазов
stage-join = Герметизируем скафандр

failure-stalled = Загрузка полминуты стоит на этапе «{ $stage }».
failure-lost = Загрузка неожиданно прервалась на этапе «{ $stage }».
failure-server = Матч неожиданно прервался.

tip-cover = Машины плохо видят сквозь стаю. Крадитесь внутри неё, и они пройдут мимо.
tip-radar = Серебряная вспышка в стае значит, что её кто-то спугнул. Следите за рыбами, чтобы найти машины.
tip-creep = Бег пугает рыб, и вокруг вас возникает брешь. Если красться, никто не испугается.
tip-lure = Бросьте приманку, и ближайшая стая собьётся вокруг неё в шар: живая дымовая завеса.
tip-reveal = Выстрел на миг выдаёт вас. Выстрелили — смените место.
tip-edge = С края стаи видно, что снаружи, а рыбы всё ещё скрывают вас.

## Pause

pause-title = Пауза
pause-live = Матч идёт
pause-scores = Счёт
pause-end = Завершить матч
pause-resume = Продолжить
pause-settings = Настройки
pause-leave = Покинуть матч
pause-controls = Управление

leave-title = Прервать погружение?
leave-warning = Погружение закончится, и продолжить его будет нельзя.
leave-guest = Матч продолжится без вас.
leave-room = Закрыть комнату?
leave-hosting = Вы хост, поэтому комната закроется для всех.
leave-passing-title = Выйти из комнаты?
leave-passing = Хостом станет другой игрок, и комната продолжит работу без вас.
end-title = Завершить матч?
end-warning = Все увидят текущий счёт и вернутся в лобби.
leave-stay = Остаться
leave-confirm = Выйти

## Controls

action-move = Движение
action-look = Обзор
action-fire = Огонь
action-zoom = Прицел
action-boost = Рывок
action-creep = Красться
action-jump = Прыжок
action-reload = Перезарядка
action-weapons = Оружие
action-lure = Приманка
action-strike = Удар
action-scores = Счёт
action-pause = Пауза

thumbs-move = Тяните на пустой стороне
thumbs-creep = Среди рыб — само собой
thumbs-look = Тяните, даже с кнопки
thumbs-zoom = Зажмите огонь с гарпуном
thumbs-reload = Сама собой
thumbs-weapons = Коснитесь патронов

## Results

results-wave = Достигнута волна { $wave }
results-score = Очки
results-new-best = Новый рекорд
results-kills = Убито
results-ambushes = Засады
results-accuracy = Точность
results-no-shots = –
results-time = Время
results-again = Ещё раз
results-menu = Меню
results-won = Вы победили
results-winner = Побеждает { $name }
results-draw = Ничья
results-rematch = Реванш
results-next = За реванш: { $ready } из { $people }. Лобби откроется через { $seconds } с.

ending-all-down = Все водолазы пали
ending-time-up = Время вышло
ending-score = Набран нужный счёт
ending-stalemate = Слишком много ничьих
ending-forfeit = Соперник вышел
ending-stopped = Хост завершил матч

## Crashes

crash-title = В прошлый раз случился сбой
crash-offer = В отчёте указано, где в программе это произошло. Он уйдёт только тому, кого выберете вы.
crash-file = В отчёте указано, где в программе это произошло: { $path }
crash-share = Отправить отчёт
crash-close = Закрыть
graphics-lost = Система сбросила графику, и Shoalfire придётся закрыть. Прогресс сохранён: запустите игру снова, чтобы продолжить.

## The aquarium

aquarium-swim = Плыть
aquarium-keys = { KEY("fire") }: плыть за рыбой · { KEY("zoom") }: спугнуть · { KEY("lure") }: приманка · { KEY("jump") }: вверх · { KEY("boost") }: рывок · { KEY("scores") }: ползунки
aquarium-processor = Стаю считает
aquarium-cpu = Процессор
aquarium-gpu = Видеокарта
aquarium-no-gpu = Рыб по-прежнему считает процессор: { $cause }
aquarium-explain = Изучить одну рыбу
aquarium-no-insight = Рыбы с видеокарты не считываются обратно, и изучить их нельзя.

rule-separation = Разделение
rule-spacing = Дистанция в стае
rule-alignment = Выравнивание
rule-alignment-reach = Радиус выравнивания
rule-cohesion = Сплочённость
rule-cohesion-reach = Радиус сплочённости
rule-neighbours = Видимые соседи
rule-following = Тяга к вожаку
rule-stranger-separation = Избегание чужих стай
rule-stranger-spacing = Дистанция между стаями
rule-clearance = Отступ от скал
rule-alarm-speed = Скорость тревоги
rule-alarm-reach = Дальность тревоги

insight-following = Вожак
insight-company = Соседи
insight-flight = Бегство
insight-legend = Соседей в пределах { $sight } м: { $count }. Кольцо на конце щупа — путь свободен, крест — впереди скала.

loading-dive = Нырнуть
