upgrades-choose = Выберите улучшение
upgrades-hurry = Выберите улучшение · { $seconds }
upgrades-held = Улучшения
family-shoal = Стая
family-weapon = Оружие
family-suit = Скафандр
title-cleaner_wrasse = Чистильщики
about-cleaner_wrasse = Во время волны вы лечитесь в стае, пока не стреляете.
title-living_shield = Живой щит
about-living_shield = В стае рыбы принимают на себя половину каждого удара.
title-moray = Мурена
about-moray = Выстрелы из стаи бьют сильнее, а из засады — ещё сильнее.
title-lateral_line = Боковая линия
about-lateral_line = В стае вы чуете машины сквозь рыб и скалы и бьёте чуть сильнее.
title-pilot_fish = Рыба-лоцман
about-pilot_fish = Ближняя стая плывёт за вами, пока вы крадётесь.
title-soft_fins = Мягкие ласты
about-soft_fins = Бег и рывок бесшумны и не пугают рыб.
title-hushed_rounds = Тихие заряды
about-hushed_rounds = Выстрелы тихи, не пугают рыб и не выдают вас.
title-stampede = Паника
about-stampede = Выстрелите в стаю — и рыбы побьют все машины внутри.
title-eel_lure = Приманка-угорь
about-eel_lure = Приманки бьют током машины вокруг. У вас на одну больше.
title-chum = Прикормка
about-chum = Акула не трогает вас и рвёт машины вокруг приманок. У вас на одну больше.
title-drum = Барабан
about-drum = Игломёт вмещает вдвое больше и стреляет чаще, но с большим разбросом.
title-barbs = Зубчатый гарпун
about-barbs = Гарпун быстрее и мощнее, берёт броню и пронзает четверых.
title-choke = Чок
about-choke = Дробовик бьёт кучнее и дальше и не разгоняет стаю.
title-short_fuse = Короткий запал
about-short_fuse = Убитые вами машины взрываются и задевают соседние.
title-backwash = Отдача
about-backwash = Рывок бьёт машины вокруг вас. У вас на один больше.
title-jet_loader = Турбозарядка
about-jet_loader = Рывок перезаряжает оружие в руках и копится быстрее.
title-salvage_claw = Клешня
about-salvage_claw = Убийства вблизи лечат вас, а удар намного сильнее.
title-trim_tanks = Лёгкий балласт
about-trim_tanks = Вы бегаете не хуже Прыгуна и крадётесь быстрее.

hud-wave-of = Волна { $wave }/{ $last }
briefing-new = Волна { $wave } · Новая машина
briefing-boss = Волна { $wave } · Опасность
about-skitter = Приседает перед прыжком. Двигайтесь и берите Дробовик.
about-lancer = Перед выстрелом виден луч. Скройтесь от него в стае.
about-drifter = Сообщает отряду всё, что осветит. Сбивайте первым.
about-bulwark = Спереди щит. Отвлеките приманкой и бейте в спину.
about-dredger = Глотает ваши укрытия. Обходите и бейте туда, где светится.
hud-restored = +{ $points } · Скафандр восстановлен
hud-all-cleared = Все волны пройдены: { $wave }
hud-endless = Дальше они бесконечны

setup-difficulty = Сложность
difficulty-easy = Легко
difficulty-normal = Средне
difficulty-hard = Трудно
menu-continue = Продолжить
menu-saved = Волна { $wave } · { $level }
replace-title = Начать новый забег?
replace-warning = После первой же пройденной волны он заменит сохранённый забег ({ $level }, волна { $wave }).
replace-confirm = Новый забег
menu-lesson = Урок
leave-saved = Забег сохранён. «Продолжить» в меню начнёт его с волны { $wave }.
levels-title = Куда нырнуть
about-reef = Солнечные кораллы, открытый песок и стаи повсюду.
about-wreck = Разбитый сухогруз в водорослях: палубы и закоулки.
about-trench = Сумрак, гейзеры и живое свечение среди высоких стен.

lesson-cover = Рыбы — укрытие
lesson-ambush = Удар из укрытия
lesson-radar = Рыбы — радар
lesson-lure = Приманка
lesson-skip =
    { $controls ->
        [touch] Пропустить урок
       *[keys] Enter — пропустить
    }
lesson-approach =
    { $controls ->
        [touch] Идите к отмеченной стае. Один палец — движение, другой — обзор.
       *[keys] Идите к отмеченной стае. { KEY("forward") } { KEY("left") } { KEY("back") } { KEY("right") } — движение, мышь — обзор.
    }
lesson-creep =
    { $controls ->
        [touch] Прокрадитесь в середину стаи: держите стик внутри пунктирного кольца.
       *[keys] Удерживайте { KEY("creep") } и прокрадитесь в середину стаи.
    }
lesson-too-fast =
    { $controls ->
        [touch] Бег распугивает рыб. Держите стик внутри пунктирного кольца.
       *[keys] Бег распугивает рыб. Удерживайте { KEY("creep") }, чтобы красться.
    }
lesson-hidden = Вы скрыты: здесь машины вас не видят. Держитесь рыб.
lesson-shoot =
    { $controls ->
        [touch] Машина ищет вас. Стреляйте большой кнопкой: из засады урон двойной.
       *[keys] Машина ищет вас. Стреляйте ({ KEY("fire") }): из засады урон двойной.
    }
lesson-edge = Машина ищет вас. Крадитесь к ней: с края стаи видно, что снаружи.
lesson-exposed = Здесь вас видно. Вернитесь к рыбам и стреляйте оттуда.
lesson-find = В отмеченной стае прячется ещё одна машина. Подойдите и следите за рыбами.
lesson-flash = Рыбы вспыхивают серебром и расступаются перед машиной. Подойдите и стреляйте.
lesson-throw =
    { $controls ->
        [touch] Укрытие можно позвать. Розовая кнопка бросает приманку.
       *[keys] Укрытие можно позвать. Нажмите { KEY("lure") }, чтобы бросить приманку.
    }
lesson-wait = Ближайшая стая спешит к приманке.
lesson-screen = Прокрадитесь в шар из рыб. Не задерживайтесь: приманка влечёт и акулу.
