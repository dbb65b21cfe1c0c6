## The aquarium's tools
aquarium-riding-keys = { KEY("fire") }: следующий вид · Двигайтесь, чтобы отстать
aquarium-ride = Следом
aquarium-next = Дальше
aquarium-scare = Спугнуть
aquarium-guide = Виды
aquarium-seas = Моря
aquarium-sliders = Ползунки
aquarium-unmet = Ещё не встречен
aquarium-tally = Встречено во всех морях: { $met } из { $all }
aquarium-new = Новый вид · { $met } из { $all }

## Its creatures, each by the name of its file: a title, a scientific name and a fact

title-anthias = Лирохвостый антиас
taxon-anthias = Pseudanthias squamipinnis
about-anthias = Все они рождаются самками. Если группа теряет самца, им становится главная самка.

title-barracuda = Чернопёрая барракуда
taxon-barracuda = Sphyraena qenie
about-barracuda = Стая может годами каждый день держаться над одним и тем же местом рифа.

title-batfish = Круглый платакс
taxon-batfish = Platax orbicularis
about-batfish = Бурые мальки дрейфуют на боку, притворяясь опавшими листьями.

title-bristlemouth = Циклотона
taxon-bristlemouth = Cyclothone braueri
about-bristlemouth = Их мало кто видел, но это, возможно, самые многочисленные позвоночные на Земле.

title-fusilier = Желтоспинный цезио
taxon-fusilier = Caesio teres
about-fusilier = Он выдвигает верхнюю челюсть и выхватывает из течения планктон, крупинку за крупинкой.

title-garibaldi = Гарибальди
taxon-garibaldi = Hypsypops rubicundus
about-garibaldi = Самец выращивает гнездо из красных водорослей и бросается на ныряльщика, подплывшего к икре.

title-glassfish = Стеклянная рыбка
taxon-glassfish = Parapriacanthus ransonneti
about-glassfish = Её брюшко светится краденым светом: нужный фермент она берёт у съеденных рачков.

title-hatchetfish = Рыба-топорик
taxon-hatchetfish = Argyropelecus hemigymnus
about-hatchetfish = Огоньки на брюхе повторяют свет сверху, и хищники снизу не видят её силуэта.

title-jack = Большеглазый каранкс
taxon-jack = Caranx latus
about-jack = Взрослые ходят стаями над рифами и затонувшими судами, а молодь заплывает даже в реки.

title-lanternfish = Пятнистый миктоф
taxon-lanternfish = Myctophum punctatum
about-lanternfish = Каждую ночь он поднимается на сотни метров за кормом, а к рассвету уходит обратно.

title-mackerel = Атлантическая скумбрия
taxon-mackerel = Scomber scombrus
about-mackerel = У неё нет плавательного пузыря: она быстро ныряет, но тонет, если перестанет плыть.

title-ribbonfish = Вогмер
taxon-ribbonfish = Trachipterus trachypterus
about-ribbonfish = Он часто висит головой вверх, а плывёт, пуская волну по длинному спинному плавнику.

title-sardine = Сардина
taxon-sardine = Sardinops sagax
about-sardine = Почти каждую зиму вдоль берега Южной Африки идут косяки длиной в несколько километров.

title-snapper = Большеглазый луциан
taxon-snapper = Lutjanus lutjanus
about-snapper = Днём он стоит у рифа в стае из сотен рыб, а охотится в темноте.

title-soldierfish = Рыба-солдат
taxon-soldierfish = Myripristis murdjan
about-soldierfish = Днём она прячется в тени и ворчит на соседей с помощью плавательного пузыря.

taxon-shark = Carcharhinus melanopterus
about-shark = Чернопёрая рифовая акула может годами жить на одном небольшом участке рифа.

title-manta = Рифовая манта
taxon-manta = Mobula alfredi
about-manta = Пятна на брюхе у каждой свои, поэтому манту можно узнать по фотографии.

title-turtle = Зелёная черепаха
taxon-turtle = Chelonia mydas
about-turtle = Самка может проплыть 2000 км, чтобы отложить яйца на берегу, где вылупилась сама.

title-whale = Горбатый кит
taxon-whale = Megaptera novaeangliae
about-whale = Все самцы одной популяции поют одну песню и год от года вместе её меняют.
