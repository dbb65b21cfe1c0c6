watch-next = Juegas el siguiente
watch-play =
    { $controls ->
        [touch] Jugar
       *[keys] Jugar ({ KEY("jump") })
    }
killer-in-school = Oculto en un banco
killer-in-open = Al descubierto
