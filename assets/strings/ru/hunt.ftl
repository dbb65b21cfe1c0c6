title-hunt = Охота
goal-hunt = Прячьтесь среди рыб. Пойманный становится охотником.
primer-hunt-hiders = Беглецы: крадитесь внутри стаи и выбегайте за жемчугом. Задержитесь снаружи — вас выдадут пузыри.
primer-hunt-hunters = Охотники: следите за вспышками и раздвигайте стаю импульсом. Патронов мало. Пойманные тоже охотятся.

hunt-hiders = Беглецы
hunt-hunters = Охотники
hunt-round = Раунд { $round } из { $rounds }
hunt-hiders-left = Беглецов: { $count }
scores-catches = Поймано

hunt-hide = Прячьтесь!
hunt-hide-detail = Заберитесь в стаю, пока нет охотников
hunt-wait = Охота через { $seconds }
hunt-wait-detail = Остальные прячутся
hunt-sonar = Сонар: ищите пузыри
hunt-go = На охоту!
hunt-released = Охотники вышли
hunt-caught = Вас поймали!
hunt-caught-by = Вас нашёл { $name }. Теперь вы охотник
hunt-you-caught = Поймано: { $name }
hunt-pearl = Жемчуг +{ $points }
hunt-you-last = Остались только вы
hunt-you-last-detail = Продержитесь до конца
hunt-one-left = Остался один беглец
hunt-one-left-detail = Следите за рыбами
hunt-hiders-win = Беглецы продержались
hunt-hunters-win = Пойманы все
hunt-last-was = Последний беглец: { $name }

hint-hider =
    { $controls ->
        [touch] Войдите в стаю и плывите с ней. Розовая кнопка зовёт стаю.
        [pad] Крадитесь в стае, отклонив стик наполовину. { KEY("lure") } зовёт стаю.
       *[keys] Удерживайте { KEY("creep") }, чтобы красться в стае. { KEY("lure") } зовёт стаю.
    }
hint-pearls = Жемчуг ценнее ожидания. Вернитесь в стаю, пока полоса не заполнилась.
hint-hunter =
    { $controls ->
        [touch] Кнопка с волнами шлёт импульс, который раздвигает стаю. Патронов мало.
       *[keys] { KEY("lure") } шлёт импульс, который раздвигает стаю. Патронов мало.
    }
