# What a modder sees on saving a file. The errors themselves are in English.

reload-done = Файлы перезагружены.
reload-failed = Файлы не перезагружены: { $fault }
