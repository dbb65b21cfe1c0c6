## Inviting people, and links from outside

invite-title = Invite friends
invite-network = Join the same Wi-Fi or hotspot. If it has no internet, turn mobile data off.
invite-scan = Scan the code with a camera, or open this in a browser:
invite-scan-link = Scan the code, or choose Join in the game and type:
invite-share = Share the game
invite-next-address = Other address
invite-files = The page has the game for { $systems }.
invite-no-files = To offer the game, put its APK or archives beside the program.
invite-guest = The page is on the host’s device, and needs no internet.
invite-not-shared = The game is not being shared, so friends must have it already.
invite-failed = The game cannot be shared on TCP port { $port }: { $cause }
menu-send = Send app
failure-version-page = Get the host’s version in a browser, at { $url }
failure-version-ask = Ask the host to share the game, and scan the code in their lobby.
link-title = Join this room?
link-asks = A link invites you to the room at { $address }.
link-leaves = A link invites you to the room at { $address }. Joining it leaves the match or the room that you are in.
link-join = Join
link-decline = Not now
link-bad = That link names no room.

## The room’s web page

page-divers = { $count ->
    [one] { $count } diver
   *[other] { $count } divers
}
page-locked = Needs a password
page-get = Get the game
page-download = Download for { $system }
page-size = { $megabytes } MB
page-no-file = This host has no copy of the game for { $system }.
page-no-files = This host has no copy of the game to pass on. A friend who has it on Android can send it from the main menu.
page-choose = Choose the file for your device below.
page-android-keep = If the browser warns you, keep the file. Then open it.
page-android-allow = If asked, allow apps from this source.
page-android-install = Tap Install, and come back to this page.
page-windows-unpack = Keep the file if the browser warns you, and unpack it.
page-windows-run = Start shoalfire.exe. If Windows objects, choose More info, then Run anyway.
page-windows-firewall = Allow it on private networks when the firewall asks.
page-macos-unpack = Unpack the file, and open Shoalfire.
page-macos-open = If macOS refuses, choose Open Anyway under Privacy & Security.
page-macos-allow = Let it find devices on the local network.
page-linux-unpack = Unpack the file.
page-linux-run = Run bin/shoalfire.
page-linux-install = For the button below to work, install it as its README.txt says.
page-join = Join the room
page-open = Open in Shoalfire
page-or-type = Or choose Join in the game, and pick this room or type
page-type = Choose Join in the game, and pick this room or type
page-others = Other downloads
page-file = File
