title-haul = Botín
goal-haul = Lleva el cofre a la campana de tu equipo.
primer-haul-carry = Lleva el cofre del centro a la campana de tu equipo. Quien lo carga va despacio y no dispara, pero puede pasarlo.
primer-haul-hide = Todos ven al portador, salvo dentro de un banco. Ve de banco en banco, y abre huecos a tiros para buscarlo.

haul-ours = Es nuestro
haul-theirs = Lo tienen
haul-loose = Cofre libre
haul-next-box = Otro cofre: { $seconds }
haul-metres = { $value } m
hud-marked = A la vista

haul-arrived = Baja otro cofre
haul-returned = El cofre vuelve al centro
haul-you-have = Llévalo a tu campana
haul-taken = { $name } tiene el cofre
haul-dropped = El cofre ha caído
haul-we-score = Tu equipo anota
haul-they-score = Anotan ellos
haul-delivered = Lo entregó { $name }
haul-match-point = Punto de partido
haul-point-ours = Uno más y ganáis
haul-point-theirs = Uno más y ganan ellos
haul-point-both = El próximo cofre decide

hint-carrier =
    { $controls ->
        [touch] El botón grande pasa el cofre al aliado que miras. La flecha abajo lo suelta.
       *[keys] { KEY("fire") } pasa el cofre al aliado que miras. { KEY("reload") } lo suelta.
    }
hint-carrier-marked = Solo un banco oculta tu marca. Lanza un cebo delante: su banco irá contigo.
hint-escort = Protege al portador y lanza cebos camino de tu campana.
hint-intercept = Si su marca desaparece, el portador va en un banco. Abre un hueco a tiros.
