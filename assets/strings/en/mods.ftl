join-has-mod = Has a mod
join-lacks-mod = Without your mod
mod-offer-title = This room has a mod
mod-offer = { $files ->
        [one] The host can send it to you: { $files } file, { $size } KB.
       *[other] The host can send it to you: { $files } files, { $size } KB.
    } It is used in this room only. Nothing is installed, and your own files stay as they are.
mod-accept = Get it and join
mod-none-title = This room has no mod
mod-none = You can play here by the game’s own rules. Your mod comes back when you leave.
mod-none-accept = Join without mine
mod-getting = Getting the host’s mod
mod-receiving = Receiving
mod-queued = Others are getting it first
mod-checking = Checking the mod
mod-too-large = The host’s mod has { $size } KB, and the game sends { $limit } KB at most. Get its folder from the host in another way.
mod-busy = Too many others are getting the host’s mod. Try again in a moment.
mod-faulty = The host’s mod cannot be used: { $cause }
