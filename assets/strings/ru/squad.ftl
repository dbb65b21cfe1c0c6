watch-next = Вы играете следующим
watch-play =
    { $controls ->
        [touch] Играть
       *[keys] Играть ({ KEY("jump") })
    }
killer-in-school = Из стаи
killer-in-open = На открытом месте
