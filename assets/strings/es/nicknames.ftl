login-nickname = Apodo

nickname-pattern = { $noun } { $adjective }
nickname-adjectives =
    Ágil Alegre Alto Amable Astuto Audaz Azul Bravo Bueno Capaz Claro Cortés Dorado Épico Feliz Feroz Fiel Fiero
    Fino Firme Fugaz Fuerte Genial Gentil Gris Hábil Jovial Leal Libre Ligero Listo Lunar Mágico Marino Noble
    Nuevo Osado Pardo Pícaro Polar Puro Rápido Raudo Real Recio Rojo Sabio Sagaz Sereno Solar Sutil Tenaz Veloz
    Verde Vivaz Voraz Ártico Astral Atento Jade Ámbar Vital
nickname-nouns =
    Atún Barbo Barco Buzo Cabo Cazón Cisne Coral Delfín Dique Erizo Esquife Faro Galeón Gobio Golfo Islote Jurel
    Kayak Koi Kraken Kril Lago Lucio Manatí Mar Marlín Mero Muelle Narval Navío Nácar Pez Petrel Pirata Pulpo Remo
    Río Róbalo Salmón Sargo Siluro Sonar Tifón Timón Tritón Velero Viento Bote Ciclón Océano Rayo
