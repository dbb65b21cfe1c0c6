title-angler = Удильщик
about-angler = Он прячется в шаре рыб. Стреляйте в тот, где виден след.
hud-boss-hidden = { $name }: ищите след
hud-boss-exposed = { $name }: жабры
title-wisp = Огонёк
title-trawler = Траулер
about-trawler = Он уносит ваше укрытие. Стреляйте в лебёдку снизу.
title-barrage_charge = Глубинная бомба

twist-swift = Скорость
twist-volatile = Взрыв
twist-shielded = Щит
twist-mending = Ремонт

event-fish-run = Ход рыбы
event-fish-run-advice = Стаи растут и лучше скрывают и вас, и врага
event-depth-charges = Глубинные бомбы
event-depth-charges-advice = Не стойте в кругах. Бомбы бьют и по машинам
event-jetsam = Груз за бортом
event-jetsam-advice = Тонут припасы. Успейте разбить ящики
