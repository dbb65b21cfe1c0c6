title-angler = 鮟鱇
about-angler = 它藏在鱼球里。朝带尾迹的那个开火。
hud-boss-hidden = { $name }：寻找尾迹
hud-boss-exposed = { $name }：鳃
title-wisp = 鬼火
title-trawler = 拖网机
about-trawler = 它会吊走你的掩护。射击下方的绞盘。
title-barrage_charge = 深水炸弹

twist-swift = 迅捷
twist-volatile = 易爆
twist-shielded = 护盾
twist-mending = 修复

event-fish-run = 鱼汛
event-fish-run-advice = 鱼群变大，敌我都更容易藏身
event-depth-charges = 深水炸弹
event-depth-charges-advice = 避开圆圈。炸弹也会摧毁机器
event-jetsam = 弃货
event-jetsam-advice = 补给正在下沉，趁早打破箱子
