title-wreck = Сухогруз
title-trench = Впадина
