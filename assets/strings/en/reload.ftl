# What a modder sees on saving a file. The errors themselves are in English.

reload-done = Reloaded.
reload-failed = Not reloaded: { $fault }
