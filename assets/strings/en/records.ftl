# The records and the account.

menu-records = Records
records-totals = Overview
records-bests = Best runs
records-matches = Matches
records-account = Account
records-wins = Wins
records-wave = Best wave
records-minutes = { $minutes } min
records-hours = { $hours } h { $minutes } m
records-hits = { $hits } of { $shots } shots hit
records-trend = Accuracy in the latest matches
records-empty = Nothing here yet. Go for a dive.
records-run = Wave { $wave } · { $accuracy }
records-reached = Wave { $wave }
records-finished = Finished
records-won = Won
records-lost = Lost
records-drawn = Drawn
records-left = Left early
records-just-now = just now
records-minutes-ago = { $count } min ago
records-hours-ago = { $count } h ago
records-days-ago = { $count ->
    [one] { $count } day ago
   *[other] { $count } days ago
}

account-scope = A password keeps other players on this device out of an account. The saved files are not encrypted.
account-guest = All guests share these records. An account keeps your own.
account-change-about = Choose another password. Your records stay.
account-delete-about = Remove this account from the device, with all that is kept for it.
account-change = Change password
account-present = Current password
account-new = New password
account-repeat = New password again
account-hint = At least { $least } characters. A forgotten password cannot be recovered.
account-changed = The password of { $name } has been changed.
account-delete = Delete account
account-delete-title = Delete { $name }?
account-warning = Its records and any run in progress go with it, and its name becomes free. Settings stay.
account-final = This cannot be undone.
account-deleted-elsewhere = The account { $name } was deleted in another copy of the game. Nothing more is saved for it.
account-deleted = { $name } has been deleted.
refusal-too-soon = Too many wrong passwords. Try again in { $seconds } s.
records-together = Together
menu-best-together = Together: { $score } · wave { $wave }
