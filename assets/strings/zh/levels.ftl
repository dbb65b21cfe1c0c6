title-wreck = 沉船
title-trench = 海沟
