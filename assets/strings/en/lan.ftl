## Setting up a match

setup-mode = Mode
setup-level = Level
setup-bots = Bots
setup-score = First to
setup-time = Time

## Hosting

host-title = Host a match
host-name = Room name
host-password = Password (optional)
host-public = Admit people from the internet
host-remark = Others on this Wi-Fi or hotspot will see your room under Join. Only people on your local networks or VPN can get in.
host-remark-public = Anyone who can reach this device can join, by mobile data too, so set a password. A router must forward the room’s port.
host-open = Open the room
host-failed = The room could not open
host-notification = Hosting “{ $name }”
host-stop = Stop
host-closed = The room has closed
host-forgotten = It had no guests for { $minutes } minutes while the game was out of sight.

## Joining

join-title = Join a match
join-searching = Looking for rooms on this network…
join-advice = No room has answered yet. Use the host’s Wi-Fi or hotspot. Some networks hide rooms: then type the address from the host’s screen.
join-recent = Recent
join-address = Host’s address
join-connect = Connect
join-connecting = Connecting…
join-incompatible = Other version
join-full = Full
join-playing = In the match
join-locked = This room is locked
join-failed = Could not join
join-ended = You are out of the room

failure-bad-address = That is not an address. Try one like 192.168.1.20, or the name of the host’s computer.
failure-unknown-name = No computer of that name was found.
failure-no-network = This device cannot use the network: { $cause }
failure-no-answer = There was no answer. Either nobody is hosting there, or a firewall lets packets go one way only.
failure-version = The host has version { $host }, and you have { $own }. Both need the same game and content.
failure-locked = Ask the host for its password.
failure-wrong-password = That is not this room’s password.
failure-full = The room is full.
failure-kicked = The host sent you out of the room.
failure-host-left = The host left.
failure-away = You were away for more than two minutes, and your place was given up.
failure-replaced = Another copy of the game, with this device’s saves, has taken your place.
failure-left = You left the room.

trouble-reconnecting = Reconnecting. Your place is kept for { $time }
trouble-silence = Nothing arrives from the host: it is out of reach, or packets go one way only.
trouble-one-way = Packets go one way only: the host is heard, but does not hear you.
trouble-host-changing = Another diver is taking the room over.

## The lobby

lobby-divers = Divers
lobby-ready = Ready
lobby-not-ready = Not ready
lobby-is-host = Host
lobby-is-loading = Loading
lobby-start = Start now
lobby-say = Chat
lobby-alone = Waiting for another diver
lobby-waiting = It starts when two divers are ready
lobby-host-unready = Waiting for the host to be ready
lobby-countdown = Diving in { $seconds }
lobby-copied = Copied
lobby-address = Scan or type
host-unlisted = Other programs hold the discovery ports, so players must join by address.
lobby-no-network = No Wi-Fi or hotspot

kick-title = Kick this diver?
kick-warning = { $name } will be sent out, and cannot come back for five minutes.
kick-confirm = Kick

handover-title = Hand the room over?
handover-warning = { $name } will be the host, and you stay as a guest. Scores and the clock carry on.
handover-confirm = Hand over
handover-to-other = { $name } is the host now
handover-to-you = You are the host now

say-hello = Hello!
say-lets-go = Let’s go!
say-one-moment = One moment
say-good-luck = Good luck!
say-follow-me = Follow me
say-help = Help!
say-nice-shot = Nice shot!
say-thanks = Thanks!
say-sorry = Sorry!
say-good-game = Good game
say-rematch = Rematch?
say-goodbye = Goodbye

setup-teams = Teams
lobby-shuffle = Shuffle
lobby-change-team = Change team
