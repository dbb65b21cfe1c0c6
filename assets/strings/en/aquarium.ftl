## The aquarium's tools
aquarium-riding-keys = { KEY("fire") } hops to the next species · Move to let go
aquarium-ride = Ride
aquarium-next = Next
aquarium-scare = Scare
aquarium-guide = Species
aquarium-seas = Seas
aquarium-sliders = Sliders
aquarium-unmet = Not met yet
aquarium-tally = Met in all seas: { $met } of { $all }
aquarium-new = New species · { $met } of { $all }

## Its creatures, each by the name of its file: a title, a scientific name and a fact

title-anthias = Lyretail anthias
taxon-anthias = Pseudanthias squamipinnis
about-anthias = They all start life as females. When a group loses its male, the top female turns into one.

title-barracuda = Blackfin barracuda
taxon-barracuda = Sphyraena qenie
about-barracuda = A school can hang over the same spot of reef every day for years.

title-batfish = Orbicular batfish
taxon-batfish = Platax orbicularis
about-batfish = The young are brown and drift on their sides, passing for dead leaves.

title-bristlemouth = Bristlemouth
taxon-bristlemouth = Cyclothone braueri
about-bristlemouth = Few people ever see one, yet bristlemouths may outnumber all other animals with a backbone.

title-fusilier = Yellowback fusilier
taxon-fusilier = Caesio teres
about-fusilier = It shoots its upper jaw forward to pick plankton from the current, a speck at a time.

title-garibaldi = Garibaldi
taxon-garibaldi = Hypsypops rubicundus
about-garibaldi = The male grows a nest of red algae, and will charge a diver who comes near the eggs.

title-glassfish = Glassfish
taxon-glassfish = Parapriacanthus ransonneti
about-glassfish = Its belly glows with stolen light: it takes the enzyme from the tiny crustaceans that it eats.

title-hatchetfish = Hatchetfish
taxon-hatchetfish = Argyropelecus hemigymnus
about-hatchetfish = Lamps along its belly match the glow from above, so that hunters below see no silhouette.

title-jack = Horse-eye jack
taxon-jack = Caranx latus
about-jack = Adults school over reefs and wrecks, but the young may swim up into rivers.

title-lanternfish = Spotted lanternfish
taxon-lanternfish = Myctophum punctatum
about-lanternfish = Each night it climbs hundreds of metres to feed, and it sinks again before dawn.

title-mackerel = Atlantic mackerel
taxon-mackerel = Scomber scombrus
about-mackerel = It has no swim bladder, so it can dive fast, but it sinks if it stops swimming.

title-ribbonfish = Ribbonfish
taxon-ribbonfish = Trachipterus trachypterus
about-ribbonfish = It often hangs with its head up, and swims by rippling the long fin on its back.

title-sardine = Sardine
taxon-sardine = Sardinops sagax
about-sardine = In most winters, shoals several kilometres long run up the coast of South Africa.

title-snapper = Bigeye snapper
taxon-snapper = Lutjanus lutjanus
about-snapper = It idles by the reef all day in a crowd of hundreds, and hunts after dark.

title-soldierfish = Soldierfish
taxon-soldierfish = Myripristis murdjan
about-soldierfish = It shelters in the shade by day, and grunts to its neighbours with its swim bladder.

taxon-shark = Carcharhinus melanopterus
about-shark = A blacktip reef shark may keep to one small stretch of reef for years.

title-manta = Reef manta ray
taxon-manta = Mobula alfredi
about-manta = No two have the same spots on their belly, so each can be known from a photograph.

title-turtle = Green turtle
taxon-turtle = Chelonia mydas
about-turtle = A female may cross 2,000 km of ocean to lay her eggs on the shore where she hatched.

title-whale = Humpback whale
taxon-whale = Megaptera novaeangliae
about-whale = All the males of a population sing one song, and they change it together from year to year.
