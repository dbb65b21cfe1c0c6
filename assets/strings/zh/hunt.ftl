title-hunt = 猎捕
goal-hunt = 藏进鱼群，被抓到的人加入猎手。
primer-hunt-hiders = 躲藏者：在鱼群里潜行，伺机冲出去捡珍珠。在外面待太久，气泡就会暴露你。
primer-hunt-hunters = 猎手：留意鱼群的闪光，用脉冲分开鱼群。弹药很少。被抓到的人也会成为猎手。

hunt-hiders = 躲藏者
hunt-hunters = 猎手
hunt-round = 第 { $round }/{ $rounds } 回合
hunt-hiders-left = 躲藏者：{ $count }
scores-catches = 抓获

hunt-hide = 快躲起来！
hunt-hide-detail = 趁猎手还没来，钻进鱼群
hunt-wait = { $seconds } 秒后开始猎捕
hunt-wait-detail = 其他人正在躲藏
hunt-sonar = 声呐：注意气泡
hunt-go = 开始猎捕！
hunt-released = 猎手出动了
hunt-caught = 被抓到了！
hunt-caught-by = { $name } 发现了你，现在你也是猎手
hunt-you-caught = 你抓到了 { $name }
hunt-pearl = 珍珠 +{ $points }
hunt-you-last = 只剩你了
hunt-you-last-detail = 坚持到时间结束
hunt-one-left = 只剩一名躲藏者
hunt-one-left-detail = 留意鱼群
hunt-hiders-win = 躲藏者撑到了最后
hunt-hunters-win = 全部被抓获
hunt-last-was = 最后的躲藏者：{ $name }

hint-hider =
    { $controls ->
        [touch] 钻进鱼群并跟着它移动。粉色按钮能引来鱼群。
        [pad] 摇杆推一半，在鱼群里潜行。{ KEY("lure") } 能引来鱼群。
       *[keys] 按住 { KEY("creep") } 在鱼群里潜行。{ KEY("lure") } 能引来鱼群。
    }
hint-pearls = 捡珍珠比干等得分更高。在进度条填满前回到鱼群。
hint-hunter =
    { $controls ->
        [touch] 波纹按钮会发出分开鱼群的脉冲。弹药很少，看清再开火。
       *[keys] { KEY("lure") } 会发出分开鱼群的脉冲。弹药很少，看清再开火。
    }
