daily-title = Inmersión del día
daily-switch = Reto del día
daily-tab = Del día
daily-about = Las mismas oleadas y mejoras para todos, todo el día.
daily-date = { $day } de { $month ->
    [1] enero
    [2] febrero
    [3] marzo
    [4] abril
    [5] mayo
    [6] junio
    [7] julio
    [8] agosto
    [9] septiembre
    [10] octubre
    [11] noviembre
   *[12] diciembre
}
daily-next = Otra en { $hours } h { $minutes } min
daily-dive = Bucear
daily-card-best = Récord: { $score }
daily-card-new = Sin jugar
daily-today = Récord de hoy
daily-ever = Récord total
daily-streak = Días seguidos
daily-longest = Mejor racha
daily-empty = Cada día tiene su inmersión. Está en el menú principal.
daily-in-a-row = { $count ->
    [one] { $count } día seguido
   *[other] { $count } días seguidos
}
daily-first = Tu primera inmersión del día
daily-first-of-day = La primera marca del día. Tu récord total es { $points }
daily-beat-ever = Récord total, por { $points }
daily-beat-day = Récord del día, por { $points }
daily-equal = Iguala el récord del día
daily-short = A { $points } del récord del día
