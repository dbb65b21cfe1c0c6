## The aquarium's tools
aquarium-riding-keys = { KEY("fire") } 换下一个物种 · 移动即可离开
aquarium-ride = 同游
aquarium-next = 下一个
aquarium-scare = 惊吓
aquarium-guide = 物种
aquarium-seas = 海域
aquarium-sliders = 滑块
aquarium-unmet = 尚未遇见
aquarium-tally = 所有海域已遇见：{ $met } / { $all }
aquarium-new = 新物种 · { $met } / { $all }

## Its creatures, each by the name of its file: a title, a scientific name and a fact

title-anthias = 丝鳍拟花鮨
taxon-anthias = Pseudanthias squamipinnis
about-anthias = 它们生来都是雌鱼。群里的雄鱼消失后，地位最高的雌鱼就会变成雄鱼。

title-barracuda = 暗鳍魣
taxon-barracuda = Sphyraena qenie
about-barracuda = 一群鱼可以连续数年，每天都停留在礁石的同一处。

title-batfish = 圆燕鱼
taxon-batfish = Platax orbicularis
about-batfish = 幼鱼呈褐色，侧身随水漂流，装作一片枯叶。

title-bristlemouth = 圆罩鱼
taxon-bristlemouth = Cyclothone braueri
about-bristlemouth = 很少有人见过它，但这类鱼可能是地球上数量最多的脊椎动物。

title-fusilier = 黄蓝背乌尾鮗
taxon-fusilier = Caesio teres
about-fusilier = 它能把上颌向前伸出，从水流中一粒一粒地啄食浮游生物。

title-garibaldi = 加州宝石鱼
taxon-garibaldi = Hypsypops rubicundus
about-garibaldi = 雄鱼会培育一片红藻作巢，潜水员靠近鱼卵时它就冲上去。

title-glassfish = 玻璃鱼
taxon-glassfish = Parapriacanthus ransonneti
about-glassfish = 它腹部的光是偷来的：发光所需的酶取自它吃下的小型甲壳动物。

title-hatchetfish = 银斧鱼
taxon-hatchetfish = Argyropelecus hemigymnus
about-hatchetfish = 腹部的发光器与上方的微光一样亮，下方的捕食者便看不到它的轮廓。

title-jack = 马眼鲹
taxon-jack = Caranx latus
about-jack = 成鱼在礁石和沉船上方结群，幼鱼却可能游进河里。

title-lanternfish = 斑点灯笼鱼
taxon-lanternfish = Myctophum punctatum
about-lanternfish = 它每晚上浮数百米觅食，天亮前又沉回深处。

title-mackerel = 大西洋鲭
taxon-mackerel = Scomber scombrus
about-mackerel = 它没有鱼鳔，所以下潜很快，但一停止游动就会下沉。

title-ribbonfish = 粗鳍鱼
taxon-ribbonfish = Trachipterus trachypterus
about-ribbonfish = 它常常头朝上悬在水中，靠长长的背鳍波动前进。

title-sardine = 沙丁鱼
taxon-sardine = Sardinops sagax
about-sardine = 几乎每年冬天，绵延数公里的鱼群都会沿南非海岸北上。

title-snapper = 正笛鲷
taxon-snapper = Lutjanus lutjanus
about-snapper = 白天它与数百同伴聚在礁旁，天黑后才去捕食。

title-soldierfish = 白边锯鳞鱼
taxon-soldierfish = Myripristis murdjan
about-soldierfish = 白天它躲在阴影里，用鱼鳔向邻居发出咕噜声。

taxon-shark = Carcharhinus melanopterus
about-shark = 乌翅真鲨可以在同一小片礁区生活好几年。

title-manta = 珊瑚礁蝠鲼
taxon-manta = Mobula alfredi
about-manta = 每只蝠鲼腹部的斑点都不相同，凭一张照片就能认出它。

title-turtle = 绿海龟
taxon-turtle = Chelonia mydas
about-turtle = 雌龟能横渡两千公里的大洋，回到自己出生的海岸产卵。

title-whale = 座头鲸
taxon-whale = Megaptera novaeangliae
about-whale = 同一种群的雄鲸都唱同一首歌，并且年复一年地一起改编它。
