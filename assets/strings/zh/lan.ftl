## Setting up a match

setup-mode = 模式
setup-level = 地图
setup-bots = 电脑玩家
setup-score = 目标分数
setup-time = 时间

## Hosting

host-title = 创建比赛
host-name = 房间名称
host-password = 密码（可选）
host-public = 允许来自互联网的玩家加入
host-remark = 同一 Wi-Fi 或热点下的玩家可在“加入”中看到你的房间。只有本地网络或 VPN 中的玩家才能进入。
host-remark-public = 任何能连到本设备的人都可加入（包括通过移动数据），请设置密码。路由器需转发房间的端口。
host-open = 开放房间
host-failed = 无法开放房间
host-notification = 正在主持“{ $name }”
host-stop = 停止
host-closed = 房间已关闭
host-forgotten = 游戏在后台期间，房间已有 { $minutes } 分钟无人加入。

## Joining

join-title = 加入比赛
join-searching = 正在搜索此网络中的房间…
join-advice = 还没有房间回应。请连接房主的 Wi-Fi 或热点。有些网络会隐藏房间，这时请输入房主屏幕上的地址。
join-recent = 最近
join-address = 房主的地址
join-connect = 连接
join-connecting = 正在连接…
join-incompatible = 版本不同
join-full = 已满
join-playing = 比赛中
join-locked = 此房间已上锁
join-failed = 无法加入
join-ended = 你已不在房间中

failure-bad-address = 这不是有效的地址。请输入类似 192.168.1.20 的地址，或房主电脑的名称。
failure-unknown-name = 找不到该名称的电脑。
failure-no-network = 此设备无法使用网络：{ $cause }
failure-no-answer = 没有回应。可能那里没有人主持，或者防火墙只允许数据单向通过。
failure-version = 房主的版本是 { $host }，你的是 { $own }。双方的游戏和内容必须一致。
failure-locked = 请向房主询问密码。
failure-wrong-password = 房间密码不正确。
failure-full = 房间已满。
failure-kicked = 房主将你移出了房间。
failure-host-left = 房主已离开。
failure-away = 你离开超过两分钟，位置已被释放。
failure-replaced = 另一个使用本设备存档的游戏副本占用了你的位置。
failure-left = 你已离开房间。

trouble-reconnecting = 正在重新连接，你的位置还将保留 { $time }
trouble-silence = 收不到房主的任何数据：对方不在范围内，或数据只能单向传输。
trouble-one-way = 数据只能单向传输：你能收到房主的数据，但房主收不到你的。
trouble-host-changing = 另一名潜水员正在接管房间。

## The lobby

lobby-divers = 玩家
lobby-ready = 准备
lobby-not-ready = 未准备
lobby-is-host = 房主
lobby-is-loading = 加载中
lobby-start = 立即开始
lobby-say = 聊天
lobby-alone = 正在等待其他潜水员
lobby-waiting = 两名潜水员准备后即开始
lobby-host-unready = 正在等待房主准备
lobby-countdown = { $seconds } 秒后下潜
lobby-copied = 已复制
lobby-address = 扫码或输入
host-unlisted = 搜索端口已被其他程序占用，玩家需要通过地址加入。
lobby-no-network = 没有 Wi-Fi 或热点

kick-title = 移出这名潜水员？
kick-warning = { $name } 将被移出，五分钟内无法返回。
kick-confirm = 移出

handover-title = 移交房间？
handover-warning = { $name } 将成为房主，你作为玩家留下。比分和时间保持不变。
handover-confirm = 移交
handover-to-other = { $name } 现在是房主
handover-to-you = 你现在是房主

say-hello = 你好！
say-lets-go = 出发！
say-one-moment = 稍等
say-good-luck = 祝好运！
say-follow-me = 跟我来
say-help = 救命！
say-nice-shot = 好枪法！
say-thanks = 谢谢！
say-sorry = 抱歉！
say-good-game = 打得好
say-rematch = 再来一局？
say-goodbye = 再见

setup-teams = 分队
lobby-shuffle = 重新分队
lobby-change-team = 更换队伍
