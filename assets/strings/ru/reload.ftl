# What a modder sees on saving a file. Faults themselves are in English.

reload-done = Файлы перезагружены.
reload-failed = Файлы не перезагружены: { $fault }
