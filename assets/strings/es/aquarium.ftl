## The aquarium's tools
aquarium-riding-keys = { KEY("fire") }: siguiente especie · Muévete para soltarte
aquarium-ride = Seguir
aquarium-next = Otro
aquarium-scare = Susto
aquarium-guide = Especies
aquarium-seas = Mares
aquarium-sliders = Controles
aquarium-unmet = Por descubrir
aquarium-tally = Vistas en todos los mares: { $met } de { $all }
aquarium-new = Nueva especie · { $met } de { $all }

## Its creatures, each by the name of its file: a title, a scientific name and a fact

title-anthias = Anthias cola de lira
taxon-anthias = Pseudanthias squamipinnis
about-anthias = Todos nacen hembra. Si el grupo pierde a su macho, la hembra dominante se convierte en uno.

title-barracuda = Barracuda de aleta negra
taxon-barracuda = Sphyraena qenie
about-barracuda = Un banco puede rondar el mismo punto del arrecife cada día durante años.

title-batfish = Pez murciélago orbicular
taxon-batfish = Platax orbicularis
about-batfish = Las crías son pardas y flotan de costado, como si fueran hojas secas.

title-bristlemouth = Boca de cerdas
taxon-bristlemouth = Cyclothone braueri
about-bristlemouth = Casi nadie los ha visto, pero quizá sean los vertebrados más numerosos del planeta.

title-fusilier = Fusilero de lomo amarillo
taxon-fusilier = Caesio teres
about-fusilier = Proyecta la mandíbula superior para atrapar el plancton de la corriente, mota a mota.

title-garibaldi = Garibaldi
taxon-garibaldi = Hypsypops rubicundus
about-garibaldi = El macho cultiva un nido de algas rojas y embiste al buzo que se acerque a los huevos.

title-glassfish = Pez de cristal
taxon-glassfish = Parapriacanthus ransonneti
about-glassfish = Su vientre brilla con luz robada: toma la enzima de los diminutos crustáceos que come.

title-hatchetfish = Pez hacha
taxon-hatchetfish = Argyropelecus hemigymnus
about-hatchetfish = Las luces de su vientre imitan el resplandor de arriba y borran su silueta ante los cazadores.

title-jack = Jurel ojón
taxon-jack = Caranx latus
about-jack = Los adultos forman bancos sobre arrecifes y pecios, pero los jóvenes llegan a remontar ríos.

title-lanternfish = Pez linterna moteado
taxon-lanternfish = Myctophum punctatum
about-lanternfish = Cada noche sube cientos de metros para comer y vuelve a bajar antes del alba.

title-mackerel = Caballa
taxon-mackerel = Scomber scombrus
about-mackerel = No tiene vejiga natatoria: baja muy deprisa, pero se hunde si deja de nadar.

title-ribbonfish = Pez cinta
taxon-ribbonfish = Trachipterus trachypterus
about-ribbonfish = Suele flotar con la cabeza hacia arriba y nada ondulando la larga aleta del lomo.

title-sardine = Sardina
taxon-sardine = Sardinops sagax
about-sardine = Casi todos los inviernos, bancos de varios kilómetros remontan la costa de Sudáfrica.

title-snapper = Pargo ojón
taxon-snapper = Lutjanus lutjanus
about-snapper = Pasa el día junto al arrecife entre cientos de los suyos y caza al anochecer.

title-soldierfish = Pez soldado
taxon-soldierfish = Myripristis murdjan
about-soldierfish = De día se refugia en la sombra y gruñe a sus vecinos con la vejiga natatoria.

taxon-shark = Carcharhinus melanopterus
about-shark = Un tiburón de puntas negras puede pasar años en un mismo tramo de arrecife.

title-manta = Manta de arrecife
taxon-manta = Mobula alfredi
about-manta = No hay dos con las mismas manchas en el vientre: basta una foto para reconocer a cada una.

title-turtle = Tortuga verde
taxon-turtle = Chelonia mydas
about-turtle = Una hembra puede cruzar 2000 km de océano para desovar en la costa donde nació.

title-whale = Ballena jorobada
taxon-whale = Megaptera novaeangliae
about-whale = Todos los machos de una población cantan la misma canción, y la cambian juntos de año en año.
