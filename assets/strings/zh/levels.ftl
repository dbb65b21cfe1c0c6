title-wreck = 沉船
title-trench = 海沟
blurb-reef = 阳光下的珊瑚与开阔沙地。视野很远，藏进鱼群再穿行。
blurb-wreck = 海藻林中断裂的货轮。在货舱里激战，或抢占甲板。
blurb-trench = 幽暗、烟柱与发光的生命。乘着涌泉登上岩台。
