export const ROCK: string = `
# The Beatles: rock, classic rock, pop, british invasion
1962 Love Me Do=787
1963 She Loves You=896|I Want to Hold Your Hand=898|I Saw Her Standing There=897|All My Loving=696
1964 A Hard Day's Night=887|Can't Buy Me Love=787|And I Love Her=367|Eight Days a Week=786
1965 Yesterday=238|Help!=777|Ticket to Ride=876|In My Life=448|Norwegian Wood (This Bird Has Flown)=477|Michelle=356|Nowhere Man=665
1966 Eleanor Rigby=347|Here, There and Everywhere=246|For No One=344|Taxman=775|Tomorrow Never Knows=854
1967 Strawberry Fields Forever=537|Penny Lane=577|A Day in the Life=426|Lucy in the Sky with Diamonds=556|All You Need Is Love=576
1968 Hey Jude=568|Blackbird=258|While My Guitar Gently Weeps=647|Helter Skelter=935|Dear Prudence=455
1969 Come Together=548|Here Comes the Sun=579|Something=448|Get Back=676
1970 Let It Be=448|Across the Universe=366|The Long and Winding Road=336
# Queen: rock, classic rock, glam rock
1973 Keep Yourself Alive=874
1974 Killer Queen=768|Seven Seas of Rhye=865|Stone Cold Crazy=965|Now I'm Here=854|Brighton Rock=953
1975 Bohemian Rhapsody=539|You're My Best Friend=687|Love of My Life=237|'39=464|I'm in Love with My Car=844
1976 Somebody to Love=748|Tie Your Mother Down=965|Good Old-Fashioned Lover Boy=676
1977 We Will Rock You=759|We Are the Champions=658|Spread Your Wings=644
1978 Don't Stop Me Now=989|Fat Bottomed Girls=767|Bicycle Race=666
1979 Crazy Little Thing Called Love=788
1980 Another One Bites the Dust=689|Play the Game=545|Save Me=535
1984 Radio Ga Ga=667|I Want to Break Free=678|Hammer to Fall=965
1986 A Kind of Magic=776|Who Wants to Live Forever=316
1989 I Want It All=856
1991 The Show Must Go On=727|Innuendo=625
# David Bowie: rock, classic rock, glam rock, art rock
1969 Space Oddity=448
1970 The Man Who Sold the World=556
1971 Changes=557|Life on Mars?=437|Oh! You Pretty Things=465|Queen Bitch=874|Quicksand=323
1972 Starman=568|Ziggy Stardust=657|Suffragette City=976|Moonage Daydream=657|Five Years=434|The Jean Genie=875|Rock 'n' Roll Suicide=535
1973 Lady Grinning Soul=533
1974 Rebel Rebel=877|Diamond Dogs=874
1975 Young Americans=786|Fame=686|Golden Years=785
1976 Station to Station=653
1977 Heroes=758|Sound and Vision=785
1980 Ashes to Ashes=656|Fashion=774
1983 Let's Dance=778|Modern Love=987|China Girl=756
2013 Where Are We Now?=313
2015 Lazarus=515|Blackstar=514
# The Rolling Stones: rock, classic rock, blues rock, british invasion
1965 (I Can't Get No) Satisfaction=888|Get Off of My Cloud=875
1966 Paint It Black=849|Under My Thumb=676
1967 Ruby Tuesday=556|She's a Rainbow=666
1968 Sympathy for the Devil=768|Jumpin' Jack Flash=876|Street Fighting Man=875
1969 Gimme Shelter=758|You Can't Always Get What You Want=657|Honky Tonk Women=696
1971 Wild Horses=327|Brown Sugar=896|Moonlight Mile=434
1972 Tumbling Dice=785
1973 Angie=437
1978 Miss You=676|Beast of Burden=687
1981 Start Me Up=998
# Led Zeppelin: rock, classic rock, hard rock, blues rock
1969 Whole Lotta Love=948|Ramble On=667|Good Times Bad Times=877|Dazed and Confused=625|Communication Breakdown=975|Thank You=454
1970 Immigrant Song=968|Since I've Been Loving You=525|Tangerine=445
1971 Stairway to Heaven=439|Black Dog=877|Rock and Roll=987|Going to California=247|When the Levee Breaks=756
1973 Over the Hills and Far Away=666|The Rain Song=325|No Quarter=414
1975 Kashmir=757
# Pink Floyd: rock, classic rock, progressive rock, psychedelic rock
1967 See Emily Play=664
1971 Echoes=424|Fearless=445
1973 Time=547|Money=677|Us and Them=326|The Great Gig in the Sky=426|Brain Damage=336
1975 Wish You Were Here=338|Shine On You Crazy Diamond=326|Have a Cigar=665
1979 Comfortably Numb=428|Another Brick in the Wall, Part 2=568|Hey You=426|Run Like Hell=745
1994 High Hopes=425
# Fleetwood Mac: rock, classic rock, soft rock
1968 Albatross=145
1975 Rhiannon=688|Landslide=238|Say You Love Me=785
1977 Dreams=579|Go Your Own Way=988|The Chain=758|Don't Stop=797|Songbird=136|Never Going Back Again=377|Gold Dust Woman=545|You Make Loving Fun=696
1979 Sara=566|Tusk=775
1982 Gypsy=677
1987 Everywhere=688|Little Lies=787
# Bruce Springsteen: rock, classic rock, heartland rock, singer-songwriter
1975 Born to Run=967|Thunder Road=646|Jungleland=634
1978 Badlands=885
1980 The River=426|Hungry Heart=887
1982 Atlantic City=435|Nebraska=114
1984 Dancing in the Dark=968|Born in the U.S.A.=967|I'm on Fire=478|Glory Days=997
1994 Streets of Philadelphia=237
# Elvis Presley: rock, rock and roll, rockabilly
1954 That's All Right=695
1956 Heartbreak Hotel=356|Hound Dog=897|Don't Be Cruel=586|Love Me Tender=136|Blue Suede Shoes=797
1957 Jailhouse Rock=898|All Shook Up=596
1960 Are You Lonesome Tonight?=125
1961 Can't Help Falling in Love=249
1962 Return to Sender=696
1969 Suspicious Minds=678|In the Ghetto=336
1972 Burning Love=897
# AC/DC: rock, hard rock, classic rock
1975 T.N.T.=858|It's a Long Way to the Top (If You Wanna Rock 'n' Roll)=966
1976 Dirty Deeds Done Dirt Cheap=967
1977 Whole Lotta Rosie=955|Let There Be Rock=954
1979 Highway to Hell=959
1980 Back in Black=879|You Shook Me All Night Long=888|Hells Bells=837|Shoot to Thrill=957
1990 Thunderstruck=949
# Metallica: metal, thrash metal, hard rock, rock
1983 Seek & Destroy=946
1984 For Whom the Bell Tolls=937|Fade to Black=726|Creeping Death=935
1986 Master of Puppets=948|Battery=935|Orion=734
1988 One=738
1991 Enter Sandman=959|Nothing Else Matters=429|The Unforgiven=627|Sad but True=846
1997 Fuel=956
# Black Sabbath: metal, heavy metal, hard rock, rock
1970 Paranoid=858|Iron Man=847|War Pigs=737|N.I.B.=755|Planet Caravan=235|The Wizard=754
1971 Children of the Grave=935|Sweet Leaf=755
1972 Changes=225
1980 Heaven and Hell=745
# The Clash: punk, rock, new wave
1977 White Riot=964|Career Opportunities=973
1978 (White Man) In Hammersmith Palais=774
1979 London Calling=867|Train in Vain=796|The Guns of Brixton=655|Lost in the Supermarket=665|Spanish Bombs=884
1982 Should I Stay or Should I Go=888|Rock the Casbah=897|Straight to Hell=544
# Green Day: punk, pop punk, rock, alternative rock
1994 Basket Case=988|When I Come Around=887|Longview=756|She=975
1995 Brain Stew=746
1997 Good Riddance (Time of Your Life)=458
2004 American Idiot=988|Boulevard of Broken Dreams=738|Wake Me Up When September Ends=627|Holiday=977
2009 21 Guns=747
# U2: rock, alternative rock
1980 I Will Follow=965
1983 Sunday Bloody Sunday=967|New Year's Day=856
1984 Pride (In the Name of Love)=867|Bad=644
1987 With or Without You=428|I Still Haven't Found What I'm Looking For=768|Where the Streets Have No Name=757
1991 One=537|Mysterious Ways=775
2000 Beautiful Day=967
2004 Vertigo=966
`;
