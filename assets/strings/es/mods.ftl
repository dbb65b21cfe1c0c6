join-has-mod = Tiene un mod
join-lacks-mod = Sin tu mod
mod-offer-title = Esta sala tiene un mod
mod-offer = { $files ->
        [one] El anfitrión puede enviártelo: { $files } archivo, { $size } KB.
       *[other] El anfitrión puede enviártelo: { $files } archivos, { $size } KB.
    } Solo se usa en esta sala. No se instala nada y tus archivos no cambian.
mod-accept = Recibirlo y entrar
mod-none-title = Esta sala no tiene mod
mod-none = Puedes jugar aquí con las reglas del juego. Tu mod vuelve cuando salgas.
mod-none-accept = Entrar sin el mío
mod-getting = Recibiendo el mod del anfitrión
mod-receiving = Recibiendo
mod-queued = Otros lo están recibiendo antes
mod-checking = Comprobando el mod
mod-too-large = El mod del anfitrión ocupa { $size } KB y el juego envía { $limit } KB como máximo. Pídele su carpeta por otro medio.
mod-busy = Demasiada gente está recibiendo el mod. Inténtalo en un momento.
mod-faulty = No se puede usar el mod del anfitrión: { $cause }
