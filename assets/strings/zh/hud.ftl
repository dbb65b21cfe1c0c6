hud-wave = 第 { $wave } 波
hud-begins = { $seconds } 秒后开始
hud-machines-left = 剩余 { $count } 台机器
hud-wave-cleared = 本波已清除
hud-points = +{ $points }
hud-ambush-points = 伏击 +{ $points }
hud-ambush = 伏击！
hud-sonar = 声呐：它们知道了你的大致位置
hud-boss =
    { $phase ->
        [0] { $name }：排气口
        [1] { $name }：背后的储罐
       *[2] { $name }：核心
    }
hud-dead = 潜水服破损
hud-killed-by = 击杀者：{ $killer }

hud-boost = 冲刺
hud-lures = 诱饵
hud-reload = 装填
hud-no-ammo = 弹药耗尽
hud-got-health = + 生命值
hud-got-ammo = + 弹药
hud-got-lure = + 诱饵

hud-hidden = 已隐蔽
hud-partly-hidden = 部分隐蔽
hud-exposed = 鱼群已散开
hud-revealed = 已暴露

hud-shielded = 护盾保护中

hud-first-to = 先得 { $score } 分
hud-time-left = 剩余时间
hud-get-ready = 准备
hud-place = 第 { $place } 名，共 { $count } 人
hud-against = 对手：{ $name }
hud-go = 开始！
hud-round = 第 { $round } 回合
hud-round-won = 你赢得了本回合
hud-round-lost = { $name } 赢得了本回合
hud-over = 比赛结束
hud-waiting = 正在等待另一名潜水员
hud-back-in = { $seconds } 秒后重生
hud-await-revival = 队友靠近即可救起你
hud-being-revived = 正在被救起：{ $percent }%
hud-revived-by = { $name } 救起了你
hud-revive = 救起 { $name }
hud-reviving = 正在救起 { $name }

feed-joined = { $name } 加入了
feed-left = { $name } 离开了
feed-away = { $name } 掉线了
feed-back = { $name } 回来了
feed-revived = 救起了
feed-gold = 金色货箱

scores-diver = 潜水员
scores-deaths = 阵亡
scores-revives = 救援
scores-rounds = 回合
scores-bot = 电脑
scores-away = 掉线
scores-left = 已离开

goal-survival = 合力抵挡一波波进攻，并救起倒下的队友。
goal-salvage = 命中两次即可击碎货箱，金色货箱得分翻倍。
goal-deathmatch = 各自为战，鱼群就是你的掩护。
goal-duel = 一对一，每回合只有一条命。

hint-find-fish =
    { $controls ->
        [touch] 机器来了。潜行进入鱼群，它们就看不见你。
        [pad] 机器来了。半推摇杆潜入鱼群，它们就看不见你。
       *[keys] 机器来了。按住 { KEY("creep") } 潜行进入鱼群，它们就看不见你。
    }
hint-creep =
    { $controls ->
        [touch] 奔跑会惊散鱼群。把拇指收回虚线圈内。
        [pad] 奔跑会惊散鱼群。只把摇杆推到一半即可潜行。
       *[keys] 奔跑会惊散鱼群。按住 { KEY("creep") } 即可潜行。
    }
hint-ambush = 跟着鱼群移动。从掩护中射击毫无防备的机器，伤害翻倍。
hint-rival-ambush = 从隐蔽处开火，最初几枪伤害更高。
hint-lure =
    { $controls ->
        [touch] 被包围了？点粉色按钮投出诱饵，鱼群会涌过去。
       *[keys] 被包围了？按 { KEY("lure") } 投出诱饵，最近的鱼群会涌过去。
    }
hint-boost =
    { $controls ->
        [touch] 机器下蹲或瞄准时，点 » 冲刺躲开。
       *[keys] 机器下蹲或瞄准时，按 { KEY("boost") } 冲刺躲开。
    }

touch-move = 拖动以移动
touch-look = 在此拖动以转向

team-first = 琥珀队
team-second = 紫晶队
hud-your-team = 你的队伍：{ $team }
hud-own-score = 你：{ $score }
goal-team-deathmatch = 两队对抗，鱼群就是你的掩护。
goal-team-salvage = 比对方队伍击碎更多货箱。
results-team-won = 你的队伍赢了
results-team-winner = { $team }获胜

hud-must-hide = 快找鱼群
hud-must-move = 该转移了
hud-bubbling = 气泡暴露！
hud-seconds = { $value } 秒
hud-pulses = 脉冲
cue-bubbles = 气泡
