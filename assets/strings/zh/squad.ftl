watch-next = 下一个轮到你
watch-play =
    { $controls ->
        [touch] 参战
       *[keys] 参战 ({ KEY("jump") })
    }
killer-in-school = 藏在鱼群中
killer-in-open = 在开阔处
