export const WELL_KNOWN_ROOTS: string = `
# Ella Fitzgerald: jazz, vocal jazz, swing
1956 Cheek to Cheek=366|Ev'ry Time We Say Goodbye=125|Let's Do It (Let's Fall in Love)=255
1959 Someone to Watch Over Me=125
1960 Misty=126
# Louis Armstrong: jazz, vocal jazz, swing
1950 La vie en rose=247
1955 Mack the Knife=585
1964 Hello, Dolly!=485
1967 What a Wonderful World=248
1969 We Have All the Time in the World=355
# Nat King Cole: jazz, vocal jazz, easy listening
1948 Nature Boy=125
1950 Mona Lisa=135
1951 Unforgettable=247
1954 Smile=136
1964 L-O-V-E=467
# John Denver: country, folk, singer-songwriter
1969 Leaving on a Jet Plane=346
1971 Take Me Home, Country Roads=458|Sunshine on My Shoulders=235
1972 Rocky Mountain High=466
1974 Annie's Song=347
# Shania Twain: country, country pop
1995 Any Man of Mine=787
1997 Man! I Feel Like a Woman!=888|You're Still the One=568|That Don't Impress Me Much=797|From This Moment On=526
# Chris Stapleton: country, outlaw country
2015 Tennessee Whiskey=458|Traveller=666
2017 Broken Halos=666
2020 Starting Over=567|You Should Probably Leave=467
# Luke Combs: country
2016 Hurricane=857
2017 When It Rains It Pours=867
2018 Beautiful Crazy=447
2019 Beer Never Broke My Heart=967
2023 Fast Car=678
# Leonard Cohen: folk, singer-songwriter
1967 Suzanne=136|So Long, Marianne=455
1971 Famous Blue Raincoat=115
1984 Hallelujah=327|Dance Me to the End of Love=356
# John Lee Hooker: blues, electric blues
1948 Boogie Chillen=574
1962 Boom Boom=586
# Etta James: blues, soul
1960 At Last=338|I Just Want to Make Love to You=566
1967 I'd Rather Go Blind=447
# Jimmy Cliff: reggae, ska
1969 Many Rivers to Cross=435
1972 The Harder They Come=795
# Peter Tosh: reggae, roots reggae
1976 Legalize It=475
# UB40: reggae, pop
1983 Red Red Wine=488
1989 Kingston Town=577
# The Specials: ska
1979 A Message to You Rudy=596
1981 Ghost Town=475
# Burna Boy: afrobeat
2018 Ye=546
2022 Last Last=767
# Wizkid: afrobeat
2014 Ojuelegba=675
2020 Essence=667
# Fela Kuti: afrobeat, funk
1975 Water No Get Enemy=685
1976 Zombie=885
# Daddy Yankee: latin, reggaeton
2004 Gasolina=888
2018 Dura=886
# Luis Fonsi: latin, latin pop, reggaeton
2017 Despacito=889
# Marc Anthony: latin, salsa
2004 Valió la Pena=886
2013 Vivir Mi Vida=997
# Celia Cruz: latin, salsa
1998 La Vida Es un Carnaval=896
2001 La Negra Tiene Tumbao=895
# João Gilberto: bossa nova, jazz
1959 Chega de Saudade=365|Desafinado=255
# Antônio Carlos Jobim: bossa nova, jazz
1967 Wave=365
# Mahalia Jackson: gospel, christian
1947 Move On Up a Little Higher=454
1956 Take My Hand, Precious Lord=224
# Kirk Franklin: gospel, christian
2011 I Smile=795
2019 Love Theory=885
# Nujabes: lo-fi, jazz rap
2004 Aruarian Dance=466
2005 Feather=786|Reflection Eternal=465
# J Dilla: lo-fi, instrumental
2006 Time: The Donut of the Heart=565|Don't Cry=665
# The Prodigy: electronic, dance, big beat
1996 Firestarter=947|Breathe=937
# Pendulum: drum and bass, electronic
2008 Propane Nightmares=945
2010 Watercolour=936
# Darude: trance, electronic, dance, instrumental
1999 Sandstorm=967
# Ludwig van Beethoven: classical, instrumental
1801 Moonlight Sonata=117
1808 Symphony No. 5=536|Symphony No. 6 "Pastoral"=255
1810 Für Elise=127
1812 Symphony No. 7=335
# Wolfgang Amadeus Mozart: classical, instrumental
1783 Rondo alla Turca=476
1785 Piano Concerto No. 21=136
1787 Eine kleine Nachtmusik=477
1788 Symphony No. 40=456
1791 Clarinet Concerto in A major=145
# Johann Sebastian Bach: classical, baroque, instrumental
1720 Cello Suite No. 1 in G major=247
1721 Brandenburg Concerto No. 3=475
1722 Prelude in C major, BWV 846=136
1730 Air on the G String=126
1741 Goldberg Variations=136
# Antonio Vivaldi: classical, baroque, instrumental
1725 The Four Seasons: Spring=477|The Four Seasons: Winter=436
# Pyotr Ilyich Tchaikovsky: classical, instrumental
1877 Swan Lake=326
1892 Waltz of the Flowers=356|Dance of the Sugar Plum Fairy=146
# Giacomo Puccini: opera, classical
1918 O mio babbino caro=125
1926 Nessun dorma=426
# Giuseppe Verdi: opera, classical
1842 Va, pensiero=234
1851 La donna è mobile=475
# Georges Bizet: opera, classical
1875 Habanera=355|Toreador Song=564
# Hans Zimmer: soundtrack, instrumental
2000 Now We Are Free=437
2010 Time=217|Dream Is Collapsing=515
2014 Cornfield Chase=327|No Time for Caution=515
# John Williams: soundtrack, instrumental
1977 Star Wars (Main Title)=556
1980 The Imperial March=546
1981 The Raiders March=565
1993 Theme from Jurassic Park=335
2001 Hedwig's Theme=236
# Ennio Morricone: soundtrack, instrumental
1966 The Ecstasy of Gold=536
1986 Gabriel's Oboe=125
`;
