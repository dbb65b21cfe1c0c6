watch-next = Juegas el siguiente
watch-play =
    { $controls ->
        [touch] Jugar
       *[keys] Jugar ({ KEY("jump") })
    }
killer-in-school = Oculto en un banco
killer-in-open = Al descubierto

mark-health = Salud
mark-ammo = Munición
mark-loot = Botín
action-mark = Marca, chat
thumbs-mark-action = Marcar
thumbs-mark = Toca el marcador
thumbs-chat = Mantenlo y desliza

hint-cover =
    { $controls ->
        [touch] Un banco oculta a quien entra con sigilo. Desde su borde aún ves fuera.
        [pad] Un banco te oculta: entra con el stick a medias. Desde su borde ves fuera.
       *[keys] Un banco te oculta. Entra manteniendo { KEY("creep") }: desde su borde aún ves fuera.
    }
hint-radar-now = Ese destello plateado: algo se mueve en el banco, donde más brilla.
hint-radar = Vigila los bancos. Un destello plateado delata lo que se mueve dentro.
hint-lure-cover =
    { $controls ->
        [touch] ¿Sin cobertura? El botón rosa lanza un cebo y un banco acude a él.
       *[keys] ¿Sin cobertura? { KEY("lure") } lanza un cebo y el banco más cercano acude a él.
    }
hint-mark =
    { $controls ->
        [touch] El marcador señala a tus compañeros un enemigo, un objeto o un lugar.
       *[keys] { KEY("mark") } señala a tus compañeros un enemigo, un objeto o un lugar.
    }
hint-chat =
    { $controls ->
        [touch] Para responder, mantén el marcador o el bocadillo y desliza a una frase.
        [pad] Para responder, mantén { KEY("mark") } y elige una frase con el stick derecho.
       *[keys] Para responder, mantén { KEY("mark") } y elige una frase con el ratón.
    }
