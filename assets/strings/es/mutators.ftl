title-night = Noche
about-night = Luna llena. Todos ven la mitad de lejos y los peces asustados brillan.
title-one_shot = Un solo tiro
about-one_shot = Un arpón mata, salvo blindaje y jefes. Se recarga tras cada disparo.
title-frenzy = Frenesí
about-frenzy = Cuatro tiburones muerden a quien esté al descubierto. Un banco te protege.
title-sardine_run = Mar de sardinas
about-sardine_run = Veinte bancos densos. Cualquiera puede estar en cualquiera.
title-endless_lures = Cebos sin fin
about-endless_lures = Los cebos vuelan más lejos y vuelven en 4 segundos.
title-slipstream = Estela
about-slipstream = Cuatro impulsos de recarga rápida y una carrera más veloz.
title-low_gravity = Poca gravedad
about-low_gravity = Los buzos saltan el triple y se hunden despacio.
title-frenzy_shark = Tiburón hambriento

mutators-title = Mutadores
mutators-about = Cambian la próxima partida, que no contará como récord.
mutators-full = Una partida no admite más.
mutators-none = Ninguno
mutators-count = { $count ->
    [one] { $count } mutador
   *[other] { $count } mutadores
}
mutators-unranked = Con mutadores no hay récord
