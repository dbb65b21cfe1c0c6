daily-title = Заплыв дня
daily-switch = Заплыв дня
daily-tab = По дням
daily-about = Весь день у всех одни и те же волны и улучшения.
daily-date = { $day } { $month ->
    [1] января
    [2] февраля
    [3] марта
    [4] апреля
    [5] мая
    [6] июня
    [7] июля
    [8] августа
    [9] сентября
    [10] октября
    [11] ноября
   *[12] декабря
}
daily-next = Новый через { $hours } ч { $minutes } мин
daily-dive = Нырнуть
daily-card-best = Рекорд: { $score }
daily-card-new = Ещё не сыгран
daily-today = Рекорд дня
daily-ever = За всё время
daily-streak = Дней подряд
daily-longest = Лучшая серия
daily-empty = У каждого дня свой заплыв. Он ждёт в главном меню.
daily-in-a-row = { $count ->
    [one] { $count } день подряд
    [few] { $count } дня подряд
   *[other] { $count } дней подряд
}
daily-first = Ваш первый заплыв дня
daily-first-of-day = Первый результат дня. Рекорд за всё время: { $points }
daily-beat-ever = Рекорд за всё время: +{ $points }
daily-beat-day = Рекорд дня: +{ $points }
daily-equal = Вровень с рекордом дня
daily-short = До рекорда дня не хватило { $points }
