title-night = Ночь
about-night = Полнолуние. Все видят вдвое ближе, а испуганные рыбы светятся.
title-one_shot = Один выстрел
about-one_shot = Гарпун убивает сразу, кроме брони и боссов. В нём один заряд.
title-frenzy = Акулий пир
about-frenzy = Четыре акулы кусают всех на открытом месте. В стае безопасно.
title-sardine_run = Ход сардин
about-sardine_run = Двадцать плотных стай. В любой может кто-то быть.
title-endless_lures = Вечная приманка
about-endless_lures = Приманки летят дальше и возвращаются через 4 секунды.
title-slipstream = Течение
about-slipstream = Четыре рывка с быстрой зарядкой и ускоренный бег.
title-low_gravity = Невесомость
about-low_gravity = Водолазы прыгают втрое выше и медленно опускаются.
title-frenzy_shark = Голодная акула

mutators-title = Мутаторы
mutators-about = Меняют правила матча. Рекорды в нём не ставятся.
mutators-full = Больше в один матч не поместится.
mutators-none = Нет
mutators-count = { $count ->
    [one] { $count } мутатор
    [few] { $count } мутатора
   *[other] { $count } мутаторов
}
mutators-unranked = С мутаторами рекорды не ставятся
