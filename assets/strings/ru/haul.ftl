title-haul = Сундук
goal-haul = Донесите сундук до своего колокола.
primer-haul-carry = Донесите сундук из центра до своего колокола. С ним нельзя бежать и стрелять, но его можно передать.
primer-haul-hide = Несущего видят все, пока его не скроет стая. Идите от стаи к стае, а чужие стаи пробивайте выстрелом.

haul-ours = Сундук у нас
haul-theirs = Сундук у них
haul-loose = Сундук ничей
haul-next-box = Новый: { $seconds }
haul-metres = { $value } м
hud-marked = Вас видят

haul-arrived = Опускается новый сундук
haul-returned = Сундук вернулся в центр
haul-you-have = Несите его к колоколу
haul-taken = Сундук несёт { $name }
haul-dropped = Сундук упал
haul-we-score = Очко вашей команде
haul-they-score = Очко соперникам
haul-delivered = Доставка: { $name }
haul-match-point = Решающий сундук
haul-point-ours = Ещё один — и победа
haul-point-theirs = Ещё один — и они победят
haul-point-both = Следующий решит всё

hint-carrier =
    { $controls ->
        [touch] Большая кнопка — пас напарнику перед вами. Стрелка вниз — бросить.
       *[keys] { KEY("fire") } — пас напарнику перед вами. { KEY("reload") } — бросить.
    }
hint-carrier-marked = Метку скрывает только стая. Бросьте приманку вперёд, и стая поплывёт с вами.
hint-escort = Прикройте несущего и бросайте приманки по пути к колоколу.
hint-intercept = Метка пропала — несущий в стае. Пробейте её выстрелом.
