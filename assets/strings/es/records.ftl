# The records and the account.

menu-records = Récords
records-totals = Resumen
records-bests = Mejores
records-matches = Partidas
records-account = Cuenta
records-wins = Victorias
records-wave = Mejor oleada
records-minutes = { $minutes } min
records-hours = { $hours } h { $minutes } m
records-hits = { $hits } aciertos de { $shots } disparos
records-trend = Precisión en las últimas partidas
records-empty = Aún no hay nada. Hora de bucear.
records-run = Oleada { $wave } · { $accuracy }
records-reached = Oleada { $wave }
records-finished = Terminada
records-won = Victoria
records-lost = Derrota
records-drawn = Empate
records-left = Abandono
records-just-now = ahora mismo
records-minutes-ago = hace { $count } min
records-hours-ago = hace { $count } h
records-days-ago = { $count ->
    [one] hace { $count } día
   *[other] hace { $count } días
}

account-scope = La contraseña impide que otros jugadores de este dispositivo entren en la cuenta. Los archivos guardados no están cifrados.
account-guest = Todos los invitados comparten estos récords. Una cuenta guarda los tuyos.
account-change-about = Elige otra contraseña. Tus récords se conservan.
account-delete-about = Borra esta cuenta del dispositivo, con todos sus datos.
account-change = Cambiar contraseña
account-present = Contraseña actual
account-new = Contraseña nueva
account-repeat = Repite la contraseña nueva
account-hint = Al menos { $least } caracteres. Una contraseña olvidada no se puede recuperar.
account-changed = Se ha cambiado la contraseña de { $name }.
account-delete = Borrar cuenta
account-delete-title = ¿Borrar { $name }?
account-warning = Se borrarán sus récords y la partida en curso, y el nombre quedará libre. Los ajustes se conservan.
account-final = Esto no se puede deshacer.
account-deleted-elsewhere = La cuenta { $name } se borró en otra copia del juego. Ya no se guarda nada en ella.
account-deleted = Se ha borrado { $name }.
refusal-too-soon = Demasiadas contraseñas erróneas. Reintenta en { $seconds } s.
records-together = En grupo
menu-best-together = En grupo: { $score } · oleada { $wave }
