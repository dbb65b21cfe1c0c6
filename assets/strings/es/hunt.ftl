title-hunt = Caza
goal-hunt = Escóndete entre los peces. Quien cae se une a los cazadores.
primer-hunt-hiders = Presas: avanza despacio dentro de un banco y corre a por perlas. Si tardas fuera, las burbujas te delatan.
primer-hunt-hunters = Cazadores: atento a los destellos, y abre un banco con un pulso. Hay pocos cartuchos. Quien cae también caza.

hunt-hiders = Presas
hunt-hunters = Cazadores
hunt-round = Ronda { $round } de { $rounds }
hunt-hiders-left = Presas: { $count }
scores-catches = Capturas

hunt-hide = ¡Escóndete!
hunt-hide-detail = Entra en un banco antes de que lleguen los cazadores
hunt-wait = Cazas en { $seconds }
hunt-wait-detail = Los demás se esconden
hunt-sonar = Sonar: busca las burbujas
hunt-go = ¡A cazar!
hunt-released = Salen los cazadores
hunt-caught = ¡Te atraparon!
hunt-caught-by = { $name } te encontró. Ahora también cazas
hunt-you-caught = Atrapaste a { $name }
hunt-pearl = Perla +{ $points }
hunt-you-last = Solo quedas tú
hunt-you-last-detail = Aguanta hasta el final
hunt-one-left = Queda una presa
hunt-one-left-detail = Observa los peces
hunt-hiders-win = Las presas resisten
hunt-hunters-win = Todos atrapados
hunt-last-was = Última presa: { $name }

hint-hider =
    { $controls ->
        [touch] Entra en un banco y muévete con él. El botón rosa atrae uno.
        [pad] Avanza en un banco con medio stick. { KEY("lure") } atrae uno.
       *[keys] Mantén { KEY("creep") } para avanzar dentro de un banco. { KEY("lure") } atrae uno.
    }
hint-pearls = Las perlas dan más que esperar. Vuelve a los peces antes de que se llene la barra.
hint-hunter =
    { $controls ->
        [touch] El botón de ondas lanza un pulso que abre un banco. Hay pocos cartuchos.
       *[keys] { KEY("lure") } lanza un pulso que abre un banco. Hay pocos cartuchos.
    }
