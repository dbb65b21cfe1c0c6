title-haul = 夺箱
goal-haul = 把宝箱搬到己方的潜水钟。
primer-haul-carry = 把中央的宝箱搬到己方的潜水钟。搬运者只能慢行，不能开火，但可以传递。
primer-haul-hide = 除非藏在鱼群里，搬运者会暴露给所有人。沿着鱼群转移，开枪打散鱼群来找人。

haul-ours = 我方持箱
haul-theirs = 对方持箱
haul-loose = 宝箱无人持有
haul-next-box = 新宝箱：{ $seconds }
haul-metres = { $value } 米
hud-marked = 已暴露

haul-arrived = 新宝箱正在下沉
haul-returned = 宝箱回到了中央
haul-you-have = 把它搬到己方潜水钟
haul-taken = { $name } 拿到了宝箱
haul-dropped = 宝箱掉落了
haul-we-score = 我方得分
haul-they-score = 对方得分
haul-delivered = { $name } 送达了宝箱
haul-match-point = 赛点
haul-point-ours = 再得一分即可获胜
haul-point-theirs = 对方再得一分就赢了
haul-point-both = 下一个宝箱定胜负

hint-carrier =
    { $controls ->
        [touch] 大按钮把宝箱传给面前的队友，向下的箭头放下宝箱。
       *[keys] { KEY("fire") } 把宝箱传给面前的队友，{ KEY("reload") } 放下宝箱。
    }
hint-carrier-marked = 只有鱼群能遮住你的标记。向前投出诱饵，引来的鱼群会跟着你走。
hint-escort = 掩护搬运者，沿途向己方潜水钟投出诱饵。
hint-intercept = 标记消失说明搬运者藏在鱼群里，开枪打出缺口看看。
