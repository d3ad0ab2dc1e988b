export const JAZZ_AND_ROOTS: string = `
# Miles Davis: jazz, cool jazz, instrumental
1957 'Round Midnight=225
1958 Milestones=674
1959 So What=357|Blue in Green=127|Freddie Freeloader=366|All Blues=355|Flamenco Sketches=125
1960 Solea=332
1963 Seven Steps to Heaven=673
1968 Nefertiti=442
1969 In a Silent Way=233
1970 Spanish Key=752
1986 Tutu=553
# John Coltrane: jazz, hard bop, instrumental
1958 Blue Train=565|Moment's Notice=674
1960 Giant Steps=765|Naima=125|Cousin Mary=663
1961 My Favorite Things=556
1963 Say It (Over and Over Again)=135
1964 Equinox=344|Central Park West=144|Alabama=213
# Bill Evans: jazz, cool jazz, piano, instrumental
1959 Peace Piece=135
1960 Autumn Leaves=464|Peri's Scope=472
1961 Gloria's Step=253|Nardis=343|Jade Visions=122
1962 Waltz for Debby=266|My Foolish Heart=135|Detour Ahead=143
# Nina Simone: jazz, vocal jazz, soul, blues
1959 My Baby Just Cares for Me=477|I Loves You, Porgy=125
1964 Don't Let Me Be Misunderstood=336|Mississippi Goddam=654
1965 Feeling Good=458|I Put a Spell on You=447|Sinnerman=756
1966 Four Women=224|Lilac Wine=114|Wild Is the Wind=114
1978 Baltimore=555
# Frank Sinatra: jazz, vocal jazz, swing, easy listening
1955 In the Wee Small Hours of the Morning=125
1956 I've Got You Under My Skin=467|You Make Me Feel So Young=476
1957 Witchcraft=465
1958 Come Fly with Me=467
1964 Fly Me to the Moon=468|The Way You Look Tonight=467
1965 It Was a Very Good Year=225
1966 Strangers in the Night=457|That's Life=667|Summer Wind=456
1969 My Way=438
# Norah Jones: jazz, vocal jazz, singer-songwriter, acoustic
2002 Don't Know Why=258|Come Away with Me=137|Turn Me On=246|The Nearness of You=125|Feelin' the Same Way=474|Shoot the Moon=244
2004 Sunrise=377|What Am I to You?=454
2009 Chasing Pirates=574
# B.B. King: blues, electric blues
1951 3 O'Clock Blues=334
1955 Every Day I Have the Blues=674
1964 Rock Me Baby=465|How Blue Can You Get=444
1968 Lucille=455
1969 The Thrill Is Gone=447|Why I Sing the Blues=774
1970 Chains and Things=334|Hummingbird=443
# Muddy Waters: blues, chicago blues, electric blues
1948 I Can't Be Satisfied=574
1950 Rollin' Stone=344
1954 Hoochie Coochie Man=565|I Just Want to Make Love to You=554|I'm Ready=674
1955 Mannish Boy=666|Trouble No More=663
1957 Got My Mojo Working=885
# Bob Marley & The Wailers: reggae, roots reggae
1973 Get Up, Stand Up=586|I Shot the Sheriff=576|Stir It Up=486|Concrete Jungle=564
1974 No Woman, No Cry=467
1977 Three Little Birds=498|Jamming=588|Waiting in Vain=477|Exodus=785|Natural Mystic=465
1978 Is This Love=588|Satisfy My Soul=486
1980 Could You Be Loved=798|Redemption Song=257
1983 Buffalo Soldier=687
# Toots & The Maytals: reggae, ska
1968 54-46 That's My Number=785|Do the Reggay=682
1969 Monkey Man=894|Sweet and Dandy=693|Pressure Drop=795
1972 Funky Kingston=784
1976 Reggae Got Soul=793
# Claude Debussy: classical, piano, instrumental
1891 Arabesque No. 1=146
1903 Jardins sous la pluie=442
1904 L'isle joyeuse=462
1905 Clair de lune=138|Passepied=353|Reflets dans l'eau=133
1908 Golliwogg's Cakewalk=373
1910 La fille aux cheveux de lin=145|La cathédrale engloutie=123
# Frédéric Chopin: classical, piano, instrumental
1832 Nocturne in E-flat major, Op. 9 No. 2=138|Nocturne in B-flat minor, Op. 9 No. 1=126
1833 Étude in C minor, Op. 10 No. 12=625|Étude in E major, Op. 10 No. 3=225
1836 Ballade No. 1 in G minor, Op. 23=325
1839 Prelude in E minor, Op. 28 No. 4=116|Prelude in D-flat major, Op. 28 No. 15=126
1847 Waltz in D-flat major, Op. 64 No. 1=475
# Ludovico Einaudi: classical, piano, instrumental
1996 Le Onde=135
2001 I Giorni=136
2004 Nuvole Bianche=127|Una Mattina=127
2006 Divenire=426|Primavera=326|Fly=225
2013 Experience=438
# Brian Eno: ambient, electronic, instrumental
1975 The Big Ship=344|Discreet Music=142|Becalmed=122
1978 1/1=134|2/1=123
1983 An Ending (Ascent)=125|Deep Blue Day=254|Always Returning=133
`;
