export const POP_AND_DANCE: string = `
# Taylor Swift: pop, singer-songwriter
2006 Tim McGraw=535|Teardrops on My Guitar=436|Our Song=776
2008 Love Story=759|You Belong with Me=878|Fifteen=645|White Horse=425
2010 Enchanted=637|Back to December=626|Mine=766|Mean=786
2012 All Too Well=628|I Knew You Were Trouble=668|We Are Never Ever Getting Back Together=788|22=787
2014 Shake It Off=899|Blank Space=769|Style=768|Wildest Dreams=658|Out of the Woods=846|Clean=425
2017 Delicate=447|Look What You Made Me Do=757|Getaway Car=747
2019 Cruel Summer=769|Lover=558|The Archer=425
2020 cardigan=448|august=548|exile=327|willow=557|champagne problems=227|the 1=347|seven=445
2022 Anti-Hero=659|Lavender Haze=537|Karma=667
# Michael Jackson: pop, r&b, soul, dance pop
1972 Ben=235
1979 Don't Stop 'Til You Get Enough=898|Rock with You=688|Off the Wall=786|She's Out of My Life=114|I Can't Help It=574|Workin' Day and Night=994
1982 Billie Jean=789|Beat It=899|Thriller=878|Wanna Be Startin' Somethin'=897|Human Nature=467|P.Y.T. (Pretty Young Thing)=897|Baby Be Mine=784|The Lady in My Life=344
1987 Bad=867|Smooth Criminal=978|The Way You Make Me Feel=887|Man in the Mirror=757|Dirty Diana=836|Leave Me Alone=875|Liberian Girl=454
1991 Black or White=998|Remember the Time=887|Heal the World=436|Who Is It=754
1995 You Are Not Alone=436|They Don't Care About Us=867|Earth Song=526|Stranger in Moscow=324
2001 You Rock My World=786
# Madonna: pop, dance pop
1983 Holiday=796|Borderline=786|Lucky Star=785
1984 Like a Virgin=797|Material Girl=898
1985 Into the Groove=886|Crazy for You=546
1986 Papa Don't Preach=886|La Isla Bonita=688|Live to Tell=425
1989 Like a Prayer=858|Express Yourself=895
1990 Vogue=877
1998 Frozen=526|Ray of Light=965
2005 Hung Up=878
# Prince: pop, funk, rock, r&b
1979 I Wanna Be Your Lover=697
1981 Controversy=785
1982 1999=787|Little Red Corvette=777
1984 Purple Rain=528|When Doves Cry=868|Let's Go Crazy=976|I Would Die 4 U=876|The Beautiful Ones=524
1985 Raspberry Beret=797
1986 Kiss=588|Sometimes It Snows in April=114
1991 Cream=785
# ABBA: pop, disco, europop
1974 Waterloo=897
1975 Mamma Mia=888|SOS=756
1976 Dancing Queen=889|Fernando=556|Money, Money, Money=767|Knowing Me, Knowing You=776
1977 Take a Chance on Me=797
1979 Gimme! Gimme! Gimme! (A Man After Midnight)=868|Chiquitita=567|Voulez-Vous=876
1980 The Winner Takes It All=638|Super Trouper=797|Lay All Your Love on Me=777
1981 Slipping Through My Fingers=326
# Elton John: pop, rock, soft rock, classic rock
1970 Your Song=348
1971 Tiny Dancer=448|Levon=544
1972 Rocket Man=548|Crocodile Rock=897|Mona Lisas and Mad Hatters=344
1973 Goodbye Yellow Brick Road=547|Bennie and the Jets=667|Daniel=466|Saturday Night's Alright for Fighting=986|Candle in the Wind=436
1983 I'm Still Standing=998
# Whitney Houston: pop, r&b, soul
1985 How Will I Know=797|Saving All My Love for You=346|Greatest Love of All=436
1987 I Wanna Dance with Somebody (Who Loves Me)=899|So Emotional=885
1988 One Moment in Time=435
1992 I Will Always Love You=328|I Have Nothing=527|I'm Every Woman=876
1998 My Love Is Your Love=565
# Adele: pop, soul
2007 Hometown Glory=325
2008 Chasing Pavements=537|Make You Feel My Love=127
2010 Rolling in the Deep=858
2011 Someone Like You=328|Set Fire to the Rain=748|Rumour Has It=766|Turning Tables=425
2012 Skyfall=518
2015 Hello=428|When We Were Young=537|Send My Love (To Your New Lover)=567
2021 Easy on Me=328
# Rihanna: pop, r&b, dance pop
2005 Pon de Replay=787
2007 Umbrella=868|Don't Stop the Music=878
2008 Disturbia=877
2009 Rude Boy=787
2010 Only Girl (In the World)=878
2011 We Found Love=878
2012 Diamonds=748|Stay=318
2016 Work=567|Needed Me=338|Love on the Brain=648
# Billie Eilish: pop, electropop, indie pop
2016 ocean eyes=328
2017 bellyache=547|idontwannabeyouanymore=327
2018 when the party's over=128
2019 bad guy=569|bury a friend=427|everything i wanted=228|i love you=117
2021 Happier Than Ever=438
2023 What Was I Made For?=118
2024 BIRDS OF A FEATHER=569
# Dua Lipa: pop, dance pop, disco
2015 Be the One=766
2017 New Rules=768|IDGAF=657
2019 Don't Start Now=889
2020 Levitating=899|Physical=987|Break My Heart=767|Love Again=867|Hallucinate=876
2023 Dance the Night=888|Houdini=888
# Ed Sheeran: pop, singer-songwriter, acoustic
2011 The A Team=337|Lego House=556|Give Me Love=426
2014 Thinking Out Loud=468|Photograph=328|Sing=796
2017 Shape of You=799|Perfect=439|Castle on the Hill=857|Galway Girl=887
2021 Bad Habits=868|Shivers=888
# BTS: k-pop, pop
2015 I Need U=865
2016 Blood Sweat & Tears=966|Save Me=855
2017 Spring Day=746|DNA=876
2018 Fake Love=746|IDOL=975
2019 Boy with Luv=887
2020 Dynamite=898|Life Goes On=656
2021 Butter=787
# Daft Punk: electronic, house, dance, disco
1995 Da Funk=875
1997 Around the World=887
2000 One More Time=888
2001 Harder, Better, Faster, Stronger=878|Digital Love=776|Something About Us=347|Veridis Quo=447|Aerodynamic=865|Face to Face=885|Voyager=675
2005 Robot Rock=965|Technologic=765
2013 Get Lucky=899|Instant Crush=658|Lose Yourself to Dance=787
# Avicii: electronic, edm, house, dance
2011 Levels=978|Fade into Darkness=854
2012 Silhouettes=865
2013 Wake Me Up=879|Hey Brother=867|Addicted to You=856|You Make Me=865
2014 The Nights=879|The Days=775
2015 Waiting for Love=868
# Depeche Mode: synthpop, new wave, electronic
1981 Just Can't Get Enough=897
1983 Everything Counts=774
1984 People Are People=875
1986 Stripped=634
1987 Never Let Me Down Again=846|Strangelove=875
1989 Personal Jesus=857
1990 Enjoy the Silence=768|Policy of Truth=776
2005 Precious=645
# Massive Attack: trip hop, electronic, downtempo
1991 Unfinished Sympathy=755|Safe from Harm=653
1994 Protection=434|Karmacoma=554
1998 Teardrop=427|Angel=516|Inertia Creeps=734|Black Milk=424|Dissolved Girl=524
2010 Paradise Circus=335
# Aphex Twin: electronic, ambient, idm, instrumental
1992 Xtal=545|Ageispolis=553|Pulsewidth=663|Heliosphan=742|Tha=432
1995 Alberto Balsalm=464
1997 Flim=464
2001 Avril 14th=136|Vordhosbn=942
# Boards of Canada: electronic, ambient, downtempo, idm, instrumental
1998 Roygbiv=464|Aquarius=462|Olson=133|Turquoise Hexagon Sun=342
2002 Music Is Math=532|Dawn Chorus=452
2005 Dayvan Cowboy=533|Peacock Tail=452|Chromakey Dreamcoat=442
2013 Reach for the Dead=312
# Bad Bunny: latin, reggaeton, latin trap
2016 Soy Peor=645
2018 Estamos Bien=665
2019 Callaíta=647|Vete=656
2020 Yo Perreo Sola=877|Safaera=877|DÁKITI=648
2021 Yonaguni=657
2022 Tití Me Preguntó=768|Me Porto Bonito=768|Moscow Mule=657|Ojitos Lindos=658|Efecto=547
# Shakira: latin, latin pop, pop
1995 Estoy Aquí=885|Antología=346
1998 Ciega, Sordomuda=886|Ojos Así=975|Inevitable=546
2001 Whenever, Wherever=898|Underneath Your Clothes=545
2005 La Tortura=887
2006 Hips Don't Lie=889
2009 She Wolf=887
2010 Waka Waka (This Time for Africa)=988
`;
