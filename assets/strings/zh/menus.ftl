game-title = Shoalfire
game-tagline = 鱼群是你的掩护，也是你的雷达。
player-guest = 游客

## Numbers

number-separator = ,
number-point = .
unit-percent = { $value }%
unit-degrees = { $value }°
unit-fps = { $value } 帧/秒
unit-milliseconds = { $value } 毫秒
unit-times = { $value }×

## Login

login-guest = 以游客身份游玩
login-sign-in-title = 登录
login-sign-in = 登录
login-to-create = 创建账号
login-create-title = 新账号
login-create = 创建账号
login-to-sign-in = 我已有账号
login-name = 名字
login-password = 密码
login-repeat = 再次输入密码
login-remember = 记住我
login-hint = 账号保存你的战绩，只存于本机。
login-busy = 请稍候…

refusal-no-name = 请先输入名字。
refusal-name-taken = 本设备上已有这个名字。请换一个，或直接登录。
refusal-unknown-name = 本设备上没有这个名字的账号。
refusal-short-password = 密码至少需要 { $least } 个字符。
refusal-passwords-differ = 两次输入的密码不一致，请重新输入。
refusal-wrong-password = 密码错误，请重试。
refusal-damaged-account = 此账号保存的密码已损坏，无法验证。
refusal-too-many-accounts = 本设备无法再添加账号。
refusal-system-failure = 无法处理密码，请重试。

## Saves

save-mistyped = { $file } 中有一行无法使用，其余内容已加载。
save-restored = { $file } 已损坏，已将其另存，并载入了最近的完好副本。
save-lost = { $file } 已损坏且没有完好的副本，已将其另存并重新开始。
save-older = { $file } 来自 Shoalfire 0.1.0 之前的版本，无法使用，已将其另存于同一文件夹。
save-newer = { $file } 来自更新版本的 Shoalfire，因此保持原样，更改不会被保存。
save-unreadable = 无法读取 { $file }，因此保持原样，更改不会被保存。
save-unwritable = 无法保存 { $file }，更改只在退出前有效。

## Main menu

menu-play = 开始游戏
menu-host = 创建房间
menu-join = 加入
menu-settings = 设置
menu-sign-out = 退出登录
menu-quit = 退出
menu-best = 最高分 { $score } · 第 { $wave } 波
menu-no-dives = 暂无最高分

## Settings

settings-controls = 操作
settings-sensitivity = 视角灵敏度
settings-zoom-sensitivity = 开镜灵敏度
settings-gyroscope-sensitivity = 陀螺仪灵敏度
settings-invert = 反转视角
settings-aim-assist = 辅助瞄准
settings-auto-fire = 自动开火
settings-auto-creep = 鱼群中自动潜行
settings-gyroscope = 陀螺仪瞄准
settings-haptics = 命中时振动
settings-layout = 调整按钮布局
settings-picture = 画面
settings-quality = 画质
settings-automatic = 自动：{ $value }
settings-low = 低
settings-medium = 中
settings-high = 高
settings-frame-cap = 帧率
settings-uncapped = 跟随屏幕
settings-governor = 保持帧率稳定
settings-field-of-view = 视野
settings-fish = 鱼的数量
settings-auto-fish = 自动选择鱼的数量
settings-fullscreen = 全屏
settings-sound = 声音
settings-master = 总音量
settings-effects = 音效
settings-music = 音乐
settings-done = 完成

layout-advice = 拖动按钮即可移动它。拇指落在这一侧的任何位置，摇杆就会出现在那里。
layout-size = 大小
layout-opacity = 不透明度
layout-mirror = 镜像
layout-reset = 重置
layout-more = 更多
layout-second-fire = 第二个开火按钮
layout-reload = 装填按钮
layout-creep = 保持潜行的按钮
layout-weapons = 每种武器一个按钮
layout-reset-all = 全部重置

## Loading

loading-heading = 正在潜往
loading-cancel = 取消
loading-failed = 无法开始下潜
loading-back = 返回

stage-level = 正在雕琢礁石
stage-seabed = 正在培育珊瑚
stage-fish = 正在召集鱼群
stage-others = 正在等待其他潜水员
stage-join = 正在密封潜水服

failure-stalled = 加载在“{ $stage }”处已有半分钟没有进展。
failure-lost = 加载在“{ $stage }”处意外停止。
failure-server = 比赛意外停止。

tip-cover = 机器看不穿鱼群。在鱼群里潜行，让它们从身边走过。
tip-radar = 鱼群闪过银光，说明有东西惊动了它。观察鱼群就能找到机器。
tip-creep = 奔跑会惊吓鱼群，在你周围留下空洞。潜行则不会惊动任何东西。
tip-lure = 投出诱饵，最近的鱼群会围着它聚成一团，成为活的烟幕。
tip-reveal = 开火会让你短暂暴露。打一枪，换个地方。
tip-edge = 在鱼群边缘，你能看到外面，鱼却仍然遮着你。

## Pause

pause-title = 已暂停
pause-live = 比赛仍在进行
pause-scores = 比分
pause-end = 结束比赛
pause-resume = 继续
pause-settings = 设置
pause-leave = 离开
pause-controls = 操作

leave-title = 要离开本次下潜吗？
leave-warning = 本次下潜将就此结束，无法继续。
leave-guest = 比赛将在没有你的情况下继续。
leave-room = 要关闭房间吗？
leave-hosting = 你是房主，房间将对所有人关闭。
leave-passing-title = 要离开房间吗？
leave-passing = 另一名潜水员将成为房主，房间会继续进行。
end-title = 要结束比赛吗？
end-warning = 所有人将看到当前比分，然后返回大厅。
leave-stay = 留下
leave-confirm = 离开

## Controls

action-move = 移动
action-look = 视角
action-fire = 开火
action-zoom = 瞄准镜
action-boost = 冲刺
action-creep = 潜行
action-jump = 跳跃
action-reload = 装填
action-weapons = 武器
action-lure = 投掷诱饵
action-strike = 近战
action-scores = 比分
action-pause = 暂停

thumbs-move = 在空白一侧拖动
thumbs-creep = 在鱼群中自动进行
thumbs-look = 拖动，从按钮上也可以
thumbs-zoom = 持鱼叉时按住开火
thumbs-reload = 自动进行
thumbs-weapons = 点击弹药

## Results

results-wave = 到达第 { $wave } 波
results-score = 得分
results-new-best = 新的最高分
results-kills = 击杀
results-ambushes = 伏击
results-accuracy = 命中率
results-no-shots = –
results-time = 时间
results-again = 再次下潜
results-menu = 菜单
results-won = 你赢了
results-winner = { $name } 获胜
results-draw = 平局
results-rematch = 再来一局
results-next = { $people } 人中有 { $ready } 人想再来一局。{ $seconds } 秒后返回大厅。

ending-all-down = 所有潜水员都倒下了
ending-time-up = 时间到
ending-score = 已达到目标分数
ending-stalemate = 平局的回合过多
ending-forfeit = 另一名潜水员已离开
ending-stopped = 房主结束了比赛

## Crashes

crash-title = Shoalfire 上次崩溃了
crash-offer = 报告记录了问题在程序中的位置，只会发送给你选择的对象。
crash-file = 报告记录了问题在程序中的位置：{ $path }
crash-share = 分享报告
crash-close = 关闭
graphics-lost = 系统重置了图形，Shoalfire 必须关闭。进度已保存：重新启动游戏即可继续。

## The aquarium

aquarium-swim = 畅游
aquarium-keys = { KEY("fire") } 随鱼同游 · { KEY("zoom") } 惊吓 · { KEY("lure") } 投放诱饵 · { KEY("jump") } 上浮 · { KEY("boost") } 冲刺 · { KEY("scores") } 打开滑块
aquarium-processor = 鱼群运算
aquarium-cpu = 处理器
aquarium-gpu = GPU
aquarium-no-gpu = 鱼群仍由处理器运算：{ $cause }
aquarium-explain = 观察一条鱼
aquarium-no-insight = GPU 上的鱼不会被读回，因此无法观察。

rule-separation = 分离
rule-spacing = 群内间距
rule-alignment = 对齐
rule-alignment-reach = 对齐半径
rule-cohesion = 聚合
rule-cohesion-reach = 聚合半径
rule-neighbours = 可见的同伴
rule-following = 跟随领头鱼
rule-stranger-separation = 避开其他鱼群
rule-stranger-spacing = 鱼群之间的间距
rule-clearance = 与礁石的距离
rule-alarm-speed = 警报传播速度
rule-alarm-reach = 警报传播范围

insight-following = 领头鱼
insight-company = 同伴
insight-flight = 逃离
insight-legend = 它在 { $sight } 米内看到 { $count } 条同伴。探针末端是圆圈表示畅通，是叉号表示有礁石。

loading-dive = 下潜
