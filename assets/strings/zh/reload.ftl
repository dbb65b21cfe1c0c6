# What a modder sees on saving a file. The errors themselves are in English.

reload-done = 已重新加载。
reload-failed = 未能重新加载：{ $fault }
