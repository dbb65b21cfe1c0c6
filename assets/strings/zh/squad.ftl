watch-next = 下一个轮到你
watch-play =
    { $controls ->
        [touch] 参战
       *[keys] 参战 ({ KEY("jump") })
    }
killer-in-school = 藏在鱼群中
killer-in-open = 在开阔处

mark-health = 生命
mark-ammo = 弹药
mark-loot = 战利品
action-mark = 标记、聊天
thumbs-mark-action = 标记
thumbs-mark = 点击标记按钮
thumbs-chat = 按住标记按钮并滑动

hint-cover =
    { $controls ->
        [touch] 潜行进入鱼群就能藏身。在鱼群边缘仍能看到外面。
        [pad] 半推摇杆潜入鱼群就能藏身。在鱼群边缘仍能看到外面。
       *[keys] 按住 { KEY("creep") } 潜入鱼群就能藏身。在鱼群边缘仍能看到外面。
    }
hint-radar-now = 那道银光：鱼群里有东西在动，就在最亮的地方。
hint-radar = 留意鱼群。银光会暴露在里面移动的东西。
hint-lure-cover =
    { $controls ->
        [touch] 没有掩护？点粉色按钮投出诱饵，鱼群会涌过去。
       *[keys] 没有掩护？按 { KEY("lure") } 投出诱饵，最近的鱼群会涌过去。
    }
hint-mark =
    { $controls ->
        [touch] 点标记按钮，为队友标出敌人、补给或地点。
       *[keys] 按 { KEY("mark") } 为队友标出敌人、补给或地点。
    }
hint-chat =
    { $controls ->
        [touch] 要回话，按住标记或气泡按钮，滑向一句话。
        [pad] 要回话，按住 { KEY("mark") } 并用右摇杆选一句话。
       *[keys] 要回话，按住 { KEY("mark") } 并用鼠标选一句话。
    }
