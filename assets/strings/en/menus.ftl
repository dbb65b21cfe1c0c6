game-title = Shoalfire
game-tagline = The fish are your cover and your radar.
player-guest = Guest

## Numbers

# Between groups of three digits.
number-separator = ,
number-point = .
unit-percent = { $value }%
unit-degrees = { $value }°
unit-fps = { $value } fps
unit-milliseconds = { $value } ms
unit-times = { $value }×

## Login

login-guest = Play as guest
login-sign-in-title = Sign in
login-sign-in = Sign in
login-to-create = Create an account
login-create-title = New account
login-create = Create account
login-to-sign-in = I have an account
login-name = Name
login-password = Password
login-repeat = Password again
login-remember = Remember me
login-hint = Accounts keep your records, and stay on this device.
login-busy = One moment…

refusal-no-name = Type a name first.
refusal-name-taken = That name is taken on this device. Choose another, or sign in.
refusal-unknown-name = No account on this device has that name.
refusal-short-password = A password needs at least { $least } characters.
refusal-passwords-differ = The two passwords differ. Type them again.
refusal-wrong-password = That password is wrong. Try again.
refusal-damaged-account = This account’s saved password is damaged and cannot be checked.
refusal-too-many-accounts = This device has no room for another account.
refusal-system-failure = The password could not be processed. Try again.

## Saves

save-mistyped = One line of { $file } cannot be used. The rest has been loaded.
save-restored = { $file } was damaged, so it was set aside and its last good copy was loaded.
save-lost = { $file } was damaged and had no good copy, so it was set aside and started afresh.
save-older = { $file } is from before Shoalfire 0.1.0 and cannot be used, so it was set aside in the same folder.
save-newer = { $file } is from a newer Shoalfire, so it is left untouched and changes will not be kept.
save-unreadable = { $file } cannot be read, so it is left untouched and changes will not be kept.
save-unwritable = { $file } cannot be saved, so changes will last only until you quit.

## Main menu

menu-play = Play
menu-host = Host
menu-join = Join
menu-settings = Settings
menu-sign-out = Sign out
menu-quit = Quit
menu-best = Best score { $score } · wave { $wave }
menu-no-dives = No best score yet

## Settings

settings-controls = Controls
settings-sensitivity = Look sensitivity
settings-zoom-sensitivity = Zoom sensitivity
settings-gyroscope-sensitivity = Tilt sensitivity
settings-invert = Invert look
settings-aim-assist = Aim assist
settings-auto-fire = Auto-fire
settings-auto-creep = Creep in schools
settings-gyroscope = Aim by tilting
settings-haptics = Vibrate at hits
settings-layout = Arrange the buttons
settings-picture = Picture
settings-quality = Quality
settings-automatic = Automatic: { $value }
settings-low = Low
settings-medium = Medium
settings-high = High
settings-frame-cap = Frame rate
settings-uncapped = As the display
settings-governor = Keep the frame steady
settings-field-of-view = Field of view
settings-fish = Number of fish
settings-auto-fish = Automatic number of fish
settings-fullscreen = Fullscreen
settings-sound = Sound
settings-master = Master volume
settings-effects = Effects
settings-music = Music
settings-done = Done

layout-advice = Drag a button to move it. The stick appears wherever your thumb lands on this side.
layout-size = Size
layout-opacity = Opacity
layout-mirror = Mirror
layout-reset = Reset
layout-more = More
layout-second-fire = A second fire button
layout-reload = A reload button
layout-creep = A button that keeps you creeping
layout-weapons = A button for each weapon
layout-reset-all = Reset all

## Loading

loading-heading = Diving to
loading-cancel = Cancel
loading-failed = The dive could not start
loading-back = Back

stage-level = Shaping the rocks
stage-seabed = Growing the coral
stage-fish = Gathering the fish
stage-others = Waiting for the other divers
stage-join = Sealing the suit

failure-stalled = Loading made no progress for half a minute, at “{ $stage }”.
failure-lost = Loading stopped unexpectedly, at “{ $stage }”.
failure-server = The match stopped unexpectedly.

tip-cover = Machines cannot see far through a school. Creep along inside one and let them walk past.
tip-radar = A silver flash in a school means that something scared it. Watch the fish to find the machines.
tip-creep = Running scares the fish and opens a hole around you. Creeping scares nothing.
tip-lure = Throw a lure and the nearest school balls around it: a living smoke screen.
tip-reveal = Firing gives you away for a moment. Shoot, then move.
tip-edge = From the edge of a school you can see out, while the fish still hide you.

## Pause

pause-title = Paused
pause-live = Still diving
pause-scores = Scores
pause-end = End match
pause-resume = Resume
pause-settings = Settings
pause-leave = Leave dive
pause-controls = Controls

leave-title = Leave this dive?
leave-warning = The dive ends here, and cannot be resumed.
leave-guest = The match goes on without you.
leave-room = Close the room?
leave-hosting = You are the host, so the room closes for everyone.
leave-passing-title = Leave the room?
leave-passing = Another diver becomes the host, and the room goes on without you.
end-title = End the match?
end-warning = Everyone gets the scoreboard as it stands, and then returns to the lobby.
leave-stay = Stay
leave-confirm = Leave

## Controls

action-move = Move
action-look = Look
action-fire = Fire
action-zoom = Zoom
action-boost = Boost
action-creep = Creep
action-jump = Jump
action-reload = Reload
action-weapons = Weapons
action-lure = Throw lure
action-strike = Strike
action-scores = Scores
action-pause = Pause

thumbs-move = Drag on the empty side
thumbs-creep = By itself among fish
thumbs-look = Drag, even from a button
thumbs-zoom = Hold fire with the Harpoon
thumbs-reload = Happens by itself
thumbs-weapons = Tap the ammunition

## Results

results-wave = Reached wave { $wave }
results-score = Score
results-new-best = New best score
results-kills = Kills
results-ambushes = Ambushes
results-accuracy = Accuracy
results-no-shots = –
results-time = Time
results-again = Dive again
results-menu = Menu
results-won = You win
results-winner = { $name } wins
results-draw = A draw
results-rematch = Rematch
results-next = { $ready } of { $people } want a rematch. The lobby opens in { $seconds }.

ending-all-down = Every diver is down
ending-time-up = Time is up
ending-score = The score limit was reached
ending-stalemate = Too many rounds were drawn
ending-forfeit = The other diver left
ending-stopped = The host ended the match

## Crashes

crash-title = Shoalfire crashed last time
crash-offer = A report says where in the program it happened. It is sent only to whom you choose.
crash-file = A report says where in the program it happened: { $path }
crash-share = Share the report
crash-close = Close
graphics-lost = The system reset the graphics, so Shoalfire has to close. Your progress is saved: start the game again to go on.

## The aquarium

aquarium-swim = Swim
aquarium-keys = { KEY("fire") } rides with a fish · { KEY("zoom") } scares · { KEY("lure") } drops a lure · { KEY("jump") } rises · { KEY("boost") } dashes · { KEY("scores") } for the sliders
aquarium-processor = Flocked by
aquarium-cpu = The processor
aquarium-gpu = The GPU
aquarium-no-gpu = The processor keeps the fish: { $cause }
aquarium-explain = Look into one fish
aquarium-no-insight = The GPU’s fish are never read back, so none can be looked into.

rule-separation = Separation
rule-spacing = Spacing in a school
rule-alignment = Alignment
rule-alignment-reach = Alignment radius
rule-cohesion = Cohesion
rule-cohesion-reach = Cohesion radius
rule-neighbours = Neighbours in sight
rule-following = Following the leader
rule-stranger-separation = Avoiding other schools
rule-stranger-spacing = Spacing between schools
rule-clearance = Distance from rock
rule-alarm-speed = Speed of alarm
rule-alarm-reach = Reach of alarm

insight-following = Leader
insight-company = Neighbours
insight-flight = Flight
insight-legend = It sees { $count } others within { $sight } m. Its probes end in a ring if the way is clear, and in a cross if rock blocks it.

loading-dive = Dive
