upgrades-choose = 选择一项升级
upgrades-hurry = 选择一项升级 · { $seconds }
upgrades-held = 升级
family-shoal = 鱼群
family-weapon = 武器
family-suit = 潜水服
title-cleaner_wrasse = 清洁鱼
about-cleaner_wrasse = 波次中鱼群为你治疗，离开后仍持续片刻。不开火时更快。
title-living_shield = 活体护盾
about-living_shield = 在鱼群中及离开后片刻，鱼替你挡下大部分伤害。
title-moray = 海鳝
about-moray = 在鱼群中或刚离开时，射击伤害大增。伏击亦然。
title-lateral_line = 侧线感知
about-lateral_line = 在鱼群中，你能透过鱼和岩石感知机器，且伤害更高。
title-pilot_fish = 领航鱼
about-pilot_fish = 潜行时鱼群跟随你，潜行也更快。从中射击伤害更高。
title-soft_fins = 柔软脚蹼
about-soft_fins = 你跑得更快，奔跑和冲刺无声，也不会惊鱼。
title-hushed_rounds = 消音弹
about-hushed_rounds = 射击很安静，不惊动鱼群，也不会暴露你。
title-stampede = 鱼群狂奔
about-stampede = 朝鱼群开火，惊散的鱼会撞击其中和附近的所有机器。
title-eel_lure = 电鳗诱饵
about-eel_lure = 诱饵会电击周围的机器。可多带一个诱饵。
title-chum = 血饵
about-chum = 鲨鱼不再咬你，并猎杀诱饵周围大范围的机器。可多带一个诱饵。
title-drum = 弹鼓
about-drum = 针枪弹匣加倍、射速更快，但散布更大、装填更慢。
title-barbs = 倒刺鱼叉
about-barbs = 鱼叉更快更强，可破甲，并贯穿四个目标。
title-choke = 收束器
about-choke = 霰弹枪弹着更集中、更强、更远，且不会打散鱼群。
title-short_fuse = 短引信
about-short_fuse = 被你摧毁的机器会爆炸，成群的小机器将连环炸毁。
title-backwash = 尾流
about-backwash = 冲刺会冲击周围的机器。冲刺次数加一。
title-jet_loader = 喷射装填
about-jet_loader = 冲刺会装满手中的武器，且恢复更快。
title-salvage_claw = 打捞爪
about-salvage_claw = 近距离击杀可恢复生命，近战伤害大幅提升。
title-trim_tanks = 配平气罐
about-trim_tanks = 奔跑快如跳蟹，潜行也更快。

hud-wave-of = 第 { $wave }/{ $last } 波
briefing-new = 第 { $wave } 波 · 新机器
briefing-boss = 第 { $wave } 波 · 警告
about-skitter = 它会先蹲伏再跃起。保持移动，使用霰弹枪。
about-lancer = 开火前会先亮出光束。躲进鱼群切断它的视线。
about-drifter = 它的灯照到什么，全队都会知道。先击落它。
about-bulwark = 正面有护盾。用诱饵引它转身，再打背后。
about-dredger = 它会吞掉你的掩护。绕着它走，射击发光处。
hud-restored = +{ $points } · 潜水服已修复
hud-all-cleared = { $wave } 波全部清除
hud-endless = 从现在起，永无止境

setup-difficulty = 难度
difficulty-easy = 简单
difficulty-normal = 普通
difficulty-hard = 困难
menu-continue = 继续
menu-saved = 第 { $wave } 波 · { $level }
replace-title = 要开始新的一局吗？
replace-warning = 通过第一波后，它将取代已保存的进度（{ $level }，第 { $wave } 波）。
replace-confirm = 新的一局
menu-lesson = 教学
leave-saved = 进度已保存。在菜单中选择“继续”，即可从第 { $wave } 波开始。
levels-title = 选择潜点
about-reef = 阳光下的珊瑚与开阔沙地，鱼群遍布。
about-wreck = 海藻中的断裂货轮，甲板与转角交错。
about-trench = 高墙之间，幽暗、热泉与发光生物。

lesson-cover = 鱼群是掩护
lesson-ambush = 从掩护中出击
lesson-radar = 鱼群是雷达
lesson-lure = 诱饵
lesson-skip =
    { $controls ->
        [touch] 跳过教学
        [pad] { KEY("scores") } 跳过教学
       *[keys] 按 Enter 跳过
    }
lesson-approach =
    { $controls ->
        [touch] 前往标记的鱼群。一个拇指移动，另一个转动视角。
        [pad] 前往标记的鱼群。左摇杆移动，右摇杆环顾四周。
       *[keys] 前往标记的鱼群。{ KEY("forward") } { KEY("left") } { KEY("back") } { KEY("right") } 移动，鼠标转动视角。
    }
lesson-auto-creep = 走到鱼群中央。在鱼群中你会自动潜行，把摇杆推出虚线圈才会奔跑。
lesson-creep =
    { $controls ->
        [touch] 潜行到鱼群中央：让摇杆保持在虚线圈内。
        [pad] 半推摇杆，潜行到鱼群中央。
       *[keys] 按住 { KEY("creep") } 潜行到鱼群中央。
    }
lesson-too-fast =
    { $controls ->
        [touch] 奔跑会惊散鱼群。把拇指收回虚线圈内。
        [pad] 奔跑会惊散鱼群。只把摇杆推到一半即可潜行。
       *[keys] 奔跑会惊散鱼群。按住 { KEY("creep") } 潜行。
    }
lesson-hidden = 你已隐蔽：机器在这里看不见你。跟紧鱼群。
lesson-shoot =
    { $controls ->
        [touch] 有台机器在找你。按大按钮射击：伏击造成双倍伤害。
       *[keys] 有台机器在找你。按 { KEY("fire") } 射击：伏击造成双倍伤害。
    }
lesson-edge = 有台机器在找你。朝它潜行：在鱼群边缘可以看到外面。
lesson-exposed = 在外面它能看见你。回到鱼群里再射击。
lesson-find = 另一台机器藏在标记的鱼群里。靠近些，观察鱼群。
lesson-flash = 机器跑过之处，鱼会闪出银光并散开。靠近后朝那里射击。
lesson-throw =
    { $controls ->
        [touch] 你可以把掩护招来。按粉色按钮投掷诱饵。
       *[keys] 你可以把掩护招来。按 { KEY("lure") } 投掷诱饵。
    }
lesson-wait = 最近的鱼群正冲向你的诱饵。
lesson-screen = 潜入鱼球。别久留：诱饵也会引来鲨鱼。

about-survival = 撑过一波波机器，每过一波都会变强。
