daily-title = Dive of the day
daily-switch = Today's dive
daily-tab = Daily
daily-about = The same waves and upgrades for everyone, all day.
daily-date = { $day } { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
}
daily-next = Next in { $hours } h { $minutes } min
daily-dive = Dive
daily-card-best = Best { $score }
daily-card-new = Not played yet
daily-today = Today's best
daily-ever = Best ever
daily-streak = Days in a row
daily-longest = Longest streak
daily-empty = Every day has a dive of its own. It is on the main menu.
daily-in-a-row = { $count ->
    [one] { $count } day in a row
   *[other] { $count } days in a row
}
daily-first = Your first dive of the day
daily-first-of-day = The day's first score. Your best ever is { $points }
daily-beat-ever = Best ever, by { $points }
daily-beat-day = The day's best, by { $points }
daily-equal = Level with the day's best
daily-short = { $points } short of the day's best
