# A room's evening: watchers, votes, the tally, the podium and its awards.

join-watch = You can watch
lobby-count = { $people ->
    [one] { $people } diver
   *[other] { $people } divers
} · { $ready } ready
lobby-match = Match
setup-handicap = Handicap
room-bots = { $count ->
    [one] { $count } bot
   *[other] { $count } bots
}
room-watching = Watching
room-next-up = Next up
room-in-line = No. { $place } in line
room-results = Wins: { $wins } · Points: { $points } · Matches: { $matches }
room-handicapped = Handicap: survives { $percent }% more damage
room-rename = Change name
room-name = Nickname
room-watch = Just watch
room-play = Play
room-you-wait = You watch until it is your turn
room-you-watch = You are only watching
room-idled = You stood still, so you are watching now
room-your-turn = It is your turn
vote-title = Vote
vote-about = Let everyone choose between this match and two others.
vote-closed = The host has chosen the next match.
vote-call = Start a vote
vote-prompt = Vote for the next match
vote-and-play = Vote for the next match. In a rematch, you play.
vote-and-wait = Vote for the next match. In a rematch, you watch.
tally-title = Evening
tally-wins = Wins
tally-points = Points
tally-matches = Matches
tally-last = Last match
recap-podium = Podium
recap-place = Your place: { $place } of { $count }
award-hidden = Longest hidden
award-hidden-amount = { $amount } s
award-ambush = Best ambush
award-ambush-amount = from { $amount } m
award-revives = Most revives
award-revives-amount = ×{ $amount }
award-aim = Best aim
award-aim-amount = { $amount }%
award-kills = Most kills
award-kills-amount = ×{ $amount }
award-deaths = Never gave up
award-deaths-amount = { $amount ->
    [one] { $amount } fall
   *[other] { $amount } falls
}
