export const WELL_KNOWN_POP: string = `
# Lady Gaga: pop, dance pop, electropop
2008 Poker Face=889|Just Dance=788
2009 Bad Romance=979
2011 Born This Way=857
2016 Million Reasons=427
2018 Shallow=439
# Bruno Mars: pop, funk, r&b
2010 Just the Way You Are=859|Grenade=628|Marry You=857
2012 Locked Out of Heaven=799|When I Was Your Man=349
2016 24K Magic=878
# Ariana Grande: pop, r&b, dance pop
2016 Into You=758|Dangerous Woman=638
2018 thank u, next=648|no tears left to cry=747
2019 7 rings=338
# Harry Styles: pop, pop rock
2017 Sign of the Times=628
2019 Watermelon Sugar=869|Adore You=868|Falling=317
2022 As It Was=779
# One Direction: pop, boy band
2011 What Makes You Beautiful=898
2013 Story of My Life=738|Best Song Ever=967
2014 Night Changes=549
2015 Drag Me Down=768
# Olivia Rodrigo: pop, pop rock
2021 drivers license=419|good 4 u=779|deja vu=628|traitor=318
2023 vampire=538
# Sabrina Carpenter: pop, dance pop
2022 Nonsense=778
2023 Feather=788
2024 Espresso=879|Please Please Please=568|Taste=988
# Justin Bieber: pop, r&b
2010 Baby=858
2015 Sorry=748|Love Yourself=458|What Do You Mean?=687
2021 Peaches=758
# Katy Perry: pop, dance pop
2008 Hot n Cold=898
2010 Firework=868|Teenage Dream=868|California Gurls=857
2013 Roar=858
# Britney Spears: pop, dance pop
1998 ...Baby One More Time=798
2000 Oops!... I Did It Again=898
2003 Toxic=899|Everytime=316
2007 Gimme More=847
# Miley Cyrus: pop, pop rock
2009 Party in the U.S.A.=858|The Climb=637
2013 Wrecking Ball=538|We Can't Stop=657
2023 Flowers=769
# Lana Del Rey: pop, dream pop, indie pop
2011 Video Games=228|Born to Die=647
2012 Summertime Sadness=729
2013 Young and Beautiful=428
2014 West Coast=657
# Maroon 5: pop, pop rock
2002 This Love=898|She Will Be Loved=758|Sunday Morning=787
2011 Moves like Jagger=868
2014 Sugar=898
# Spice Girls: pop, dance pop
1996 Wannabe=998|Say You'll Be There=786|2 Become 1=555
1997 Spice Up Your Life=976|Stop=896
# Backstreet Boys: pop, boy band
1997 Everybody (Backstreet's Back)=877|As Long as You Love Me=877
1999 I Want It That Way=758|Larger Than Life=986
2000 Shape of My Heart=745
# Mariah Carey: pop, r&b
1993 Hero=427
1995 Fantasy=787|Always Be My Baby=557
2005 We Belong Together=587
# Céline Dion: pop, soft rock
1993 The Power of Love=537
1996 Because You Loved Me=427|It's All Coming Back to Me Now=627
1997 My Heart Will Go On=318
2002 I'm Alive=776
# George Michael: pop, soul
1984 Careless Whisper=688
1987 Faith=567|Father Figure=436|One More Try=325
1990 Freedom! '90=886
# Phil Collins: pop, soft rock
1981 In the Air Tonight=338
1984 Against All Odds (Take a Look at Me Now)=517
1985 Sussudio=885|One More Night=356
1989 Another Day in Paradise=648
# Bee Gees: disco, pop
1976 You Should Be Dancing=797
1977 Stayin' Alive=888|How Deep Is Your Love=478|Night Fever=787|More Than a Woman=667
# Donna Summer: disco, dance
1975 Love to Love You Baby=575
1977 I Feel Love=886
1978 Last Dance=765
1979 Hot Stuff=897|Bad Girls=896
# Tina Turner: pop, rock, soul
1984 What's Love Got to Do with It=487|Private Dancer=445|Better Be Good to Me=774
1985 We Don't Need Another Hero=556
1989 The Best=878
# BLACKPINK: k-pop, pop
2018 DDU-DU DDU-DU=857
2019 Kill This Love=867
2020 How You Like That=848|Lovesick Girls=757
2022 Pink Venom=777
# Calvin Harris: electronic, edm, dance, house
2011 Feel So Close=998
2012 Sweet Nothing=967
2014 Summer=978
2016 This Is What You Came For=958
2018 One Kiss=969
# Kanye West: hip hop, rap
2005 Gold Digger=778
2007 Stronger=758|Flashing Lights=648
2008 Heartless=678
2010 POWER=968|Runaway=618
# JAY-Z: hip hop, rap, east coast hip hop
1998 Hard Knock Life (Ghetto Anthem)=676
2001 Izzo (H.O.V.A.)=776
2003 99 Problems=967|Dirt Off Your Shoulder=866
2009 Empire State of Mind=988
# 2Pac: hip hop, rap, west coast rap
1993 Keep Ya Head Up=677
1995 California Love=888|Dear Mama=457
1996 Ambitionz Az a Ridah=847
1998 Changes=748
# The Notorious B.I.G.: hip hop, rap, east coast hip hop
1994 Juicy=888|Big Poppa=688
1997 Hypnotize=778|Mo Money Mo Problems=997|Notorious Thugs=866
# Post Malone: hip hop, pop rap, pop
2016 Congratulations=858|I Fall Apart=537
2017 rockstar=518
2018 Better Now=648
2019 Circles=869
# Stormzy: grime, hip hop, rap
2015 Shut Up=866
2017 Big for Your Boots=966|Blinded by Your Grace, Pt. 2=555
2019 Vossi Bop=756|Crown=435
# Alicia Keys: r&b, soul, neo soul
2001 Fallin'=657
2003 If I Ain't Got You=428|You Don't Know My Name=646
2007 No One=528
2012 Girl on Fire=737
# Otis Redding: soul, r&b
1962 These Arms of Mine=246
1965 I've Been Loving You Too Long=225
1966 Try a Little Tenderness=456
1968 (Sittin' On) The Dock of the Bay=468|Hard to Handle=696
# The Supremes: motown, soul, pop
1964 Baby Love=686|Where Did Our Love Go=586
1965 Stop! In the Name of Love=776
1966 You Can't Hurry Love=797|You Keep Me Hangin' On=886
# The Temptations: motown, soul, r&b
1964 My Girl=478
1966 Ain't Too Proud to Beg=696|Get Ready=785
1971 Just My Imagination (Running Away with Me)=366
1972 Papa Was a Rollin' Stone=556
# James Brown: funk, soul
1965 I Got You (I Feel Good)=697|Papa's Got a Brand New Bag=585
1966 It's a Man's Man's Man's World=446
1970 Get Up (I Feel Like Being a) Sex Machine=786
1973 The Payback=675
`;
