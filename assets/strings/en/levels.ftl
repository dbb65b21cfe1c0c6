# What players call the levels: `title-` and the name of the file.

title-wreck = The Wreck
title-trench = The Trench
