# What a modder sees on saving a file. Faults themselves are in English.

reload-done = Reloaded.
reload-failed = Not reloaded: { $fault }
