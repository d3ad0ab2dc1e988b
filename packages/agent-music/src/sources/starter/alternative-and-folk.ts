export const ALTERNATIVE_AND_FOLK: string = `
# Radiohead: alternative rock, art rock, rock
1992 Creep=529
1995 High and Dry=438|Fake Plastic Trees=217|Street Spirit (Fade Out)=416|Just=846|The Bends=845|Black Star=734
1997 Karma Police=538|No Surprises=328|Paranoid Android=727|Let Down=637|Exit Music (For a Film)=217|Lucky=425|Airbag=745|Subterranean Homesick Alien=534
2000 Everything in Its Right Place=416|Idioteque=745|How to Disappear Completely=316|The National Anthem=844|Motion Picture Soundtrack=115
2001 Pyramid Song=315|Knives Out=634
2003 There There=735|2 + 2 = 5=835
2007 Weird Fishes/Arpeggi=627|Nude=326|Reckoner=535|15 Step=875|Jigsaw Falling into Place=867|All I Need=427|Videotape=214
2011 Lotus Flower=654
2016 Daydreaming=214|Burn the Witch=845
# Nirvana: grunge, alternative rock, rock
1989 About a Girl=766
1991 Smells Like Teen Spirit=959|Come as You Are=858|Lithium=758|In Bloom=857|Something in the Way=217|Polly=356|Drain You=845|Breed=965
1993 Heart-Shaped Box=738|All Apologies=646|Dumb=546|Pennyroyal Tea=734
# Arctic Monkeys: indie rock, alternative rock, rock, garage rock
2005 I Bet You Look Good on the Dancefloor=977
2006 When the Sun Goes Down=857|Mardy Bum=667|A Certain Romance=854
2007 505=729|Fluorescent Adolescent=888|Brianstorm=956|Teddy Picker=976
2009 Cornerstone=665|Crying Lightning=855
2012 R U Mine?=868
2013 Do I Wanna Know?=549|Why'd You Only Call Me When You're High?=678|I Wanna Be Yours=449|Arabella=657
# The Strokes: indie rock, garage rock, alternative rock, rock
2001 Last Nite=887|Someday=887|Hard to Explain=765|Is This It=565
2003 Reptilia=877|12:51=785
2006 You Only Live Once=996
2011 Under Cover of Darkness=876
2020 The Adults Are Talking=768|Ode to the Mets=526
# Tame Impala: psychedelic rock, indie rock, indie pop
2010 Solitude Is Bliss=864
2012 Elephant=856|Feels Like We Only Go Backwards=757|Mind Mischief=865
2015 The Less I Know the Better=789|Let It Happen=868|Eventually=646|New Person, Same Old Mistakes=647
2019 Borderline=788
2020 Lost in Yesterday=886
# The Cure: new wave, post-punk, alternative rock, rock
1979 Boys Don't Cry=888
1980 A Forest=736
1983 The Lovecats=786
1985 In Between Days=986|Close to Me=696
1987 Just Like Heaven=987
1989 Lovesong=757|Pictures of You=736|Lullaby=646|Plainsong=524
1992 Friday I'm in Love=888
# Coldplay: pop, rock, alternative rock
2000 Yellow=639|Trouble=426|Sparks=228|Don't Panic=546
2002 The Scientist=428|Clocks=748|In My Place=636
2005 Fix You=428|Speed of Sound=846
2008 Viva la Vida=659
2011 Paradise=638
2014 A Sky Full of Stars=758
2015 Adventure of a Lifetime=978
# Beach House: dream pop, indie pop
2008 Gila=433
2010 Zebra=443|Silver Soul=535|Take Care=443|Norway=543
2012 Myth=635|Lazuli=533|Wishes=533
2015 Space Song=547|PPP=434
2018 Lemon Glow=633
# Big Thief: indie folk, indie rock, folk
2016 Masterpiece=753|Paul=334
2017 Shark Smile=663|Mythological Beauty=442|Mary=123
2019 Not=833|Cattails=562|UFOF=342
2021 Change=243
2022 Simulation Swarm=554
# Bon Iver: indie folk, folk, singer-songwriter
2007 Skinny Love=327|Flume=215|Re: Stacks=125|For Emma=446
2009 Blood Bank=425
2011 Holocene=326|Perth=524|Towers=544
2016 33 "GOD"=434
2019 Hey, Ma=445
# Nick Drake: folk, singer-songwriter, acoustic
1969 River Man=123|Time Has Told Me=243|Day Is Done=232|Cello Song=342
1971 Northern Sky=354|One of These Things First=463
1972 Pink Moon=245|Place to Be=234|From the Morning=263|Things Behind the Sun=222
# Bob Dylan: folk, folk rock, singer-songwriter, rock
1963 Blowin' in the Wind=147|Don't Think Twice, It's All Right=247|A Hard Rain's A-Gonna Fall=235|Girl from the North Country=126|Masters of War=214
1964 The Times They Are A-Changin'=357|It Ain't Me Babe=245|My Back Pages=243
1965 Like a Rolling Stone=768|Mr. Tambourine Man=466|Subterranean Homesick Blues=886|It's All Over Now, Baby Blue=444|Desolation Row=454|Ballad of a Thin Man=534|Maggie's Farm=774|Positively 4th Street=664
1966 Just Like a Woman=455|Visions of Johanna=454|I Want You=685
1967 All Along the Watchtower=555
1969 Lay Lady Lay=356
1973 Knockin' on Heaven's Door=338
1974 Forever Young=345
1975 Tangled Up in Blue=666|Shelter from the Storm=466|Simple Twist of Fate=335|Hurricane=867
1997 Make You Feel My Love=235|Not Dark Yet=324
2000 Things Have Changed=665
# Joni Mitchell: folk, singer-songwriter, acoustic
1969 Both Sides Now=136|Chelsea Morning=473
1970 Big Yellow Taxi=597|The Circle Game=254|Woodstock=123
1971 A Case of You=246|River=126|California=366|Carey=585|Blue=114
1974 Help Me=565|Free Man in Paris=574
1976 Coyote=574
# Simon & Garfunkel: folk, folk rock, acoustic
1964 The Sound of Silence=238
1965 I Am a Rock=666
1966 Homeward Bound=456|Scarborough Fair/Canticle=236|April Come She Will=146
1968 Mrs. Robinson=588|America=336
1969 The Boxer=457
1970 Bridge over Troubled Water=237|Cecilia=897|The Only Living Boy in New York=446
# Johnny Cash: country, outlaw country
1955 Folsom Prison Blues=677|Cry! Cry! Cry!=584
1956 I Walk the Line=477|Get Rhythm=695
1958 Big River=684
1963 Ring of Fire=688
1969 A Boy Named Sue=666
1971 Man in Black=455
1976 One Piece at a Time=685
2002 Hurt=318|The Man Comes Around=456
# Dolly Parton: country, country pop
1970 Joshua=683
1971 Coat of Many Colors=365
1973 Jolene=558
1974 I Will Always Love You=236|Love Is Like a Butterfly=373
1975 The Bargain Store=453
1977 Here You Come Again=576|Two Doors Down=784|Light of a Clear Blue Morning=563
1980 9 to 5=898
# Willie Nelson: country, outlaw country
1973 Whiskey River=674|Shotgun Willie=473
1974 Bloody Mary Morning=683
1975 Blue Eyes Crying in the Rain=136
1978 Georgia on My Mind=125
1980 On the Road Again=697|Angel Flying Too Close to the Ground=224
1982 Always on My Mind=326
# Kacey Musgraves: country, country pop, singer-songwriter
2012 Merry Go 'Round=435
2013 Follow Your Arrow=685
2018 Slow Burn=346|Butterflies=476|Rainbow=146|Golden Hour=355|High Horse=795|Space Cowboy=325
2024 Deeper Well=346
`;
