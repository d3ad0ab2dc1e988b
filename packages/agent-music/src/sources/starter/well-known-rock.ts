export const WELL_KNOWN_ROCK: string = `
# Oasis: britpop, rock, alternative rock
1994 Live Forever=847|Supersonic=857
1995 Wonderwall=759|Don't Look Back in Anger=848|Champagne Supernova=737
1997 Stand by Me=736
# Blur: britpop, rock, alternative rock
1994 Parklife=886|Girls & Boys=896
1995 Country House=885
1997 Song 2=988|Beetlebum=635
# The Smiths: indie rock, post-punk, alternative rock
1983 This Charming Man=898
1984 How Soon Is Now?=746|Heaven Knows I'm Miserable Now=667
1986 There Is a Light That Never Goes Out=768|Bigmouth Strikes Again=876
# The Killers: indie rock, alternative rock, rock
2003 Mr. Brightside=949
2004 Somebody Told Me=978|All These Things That I've Done=846
2006 When You Were Young=947|Read My Mind=856
2008 Human=867
# Foo Fighters: alternative rock, rock, hard rock
1997 Everlong=948|My Hero=947
1999 Learn to Fly=957
2005 Best of You=947
2007 The Pretender=948
# Red Hot Chili Peppers: alternative rock, funk rock, rock
1991 Under the Bridge=448|Give It Away=977
1999 Californication=738|Scar Tissue=758|Otherside=858
2002 Can't Stop=998
# Pearl Jam: grunge, alternative rock, rock
1991 Alive=837|Even Flow=957|Jeremy=837|Black=727
1994 Better Man=745
# R.E.M.: alternative rock, rock
1987 The One I Love=866
1991 Losing My Religion=888|Shiny Happy People=897
1992 Everybody Hurts=327|Man on the Moon=756
# Linkin Park: nu metal, alternative rock, rock
2000 In the End=949|One Step Closer=957|Crawling=737
2003 Numb=929|Faint=968
# Muse: alternative rock, rock
2003 Hysteria=947|Time Is Running Out=847
2006 Supermassive Black Hole=988|Starlight=937
2009 Uprising=947
# Paramore: pop punk, emo, rock
2007 Misery Business=978
2009 The Only Exception=427
2013 Still Into You=988|Ain't It Fun=887
2017 Hard Times=897
# My Chemical Romance: emo, pop punk, rock
2004 Helena=927|I'm Not Okay (I Promise)=937
2006 Welcome to the Black Parade=938|Teenagers=898|Famous Last Words=946
# Imagine Dragons: pop rock, rock, pop
2012 Radioactive=838|Demons=748|On Top of the World=987
2017 Believer=879|Thunder=838
# Florence + the Machine: indie pop, indie rock
2008 Dog Days Are Over=838
2009 You've Got the Love=757|Cosmic Love=725
2011 Shake It Out=736|Never Let Me Go=625
# Mumford & Sons: indie folk, folk rock, folk
2009 Little Lion Man=657|The Cave=646|Awake My Soul=435
2012 I Will Wait=857|Babel=845
# Hozier: indie folk, singer-songwriter, soul
2013 Take Me to Church=649|Cherry Wine=237
2014 Work Song=427|Someone New=667
2024 Too Sweet=699
# Phoebe Bridgers: indie folk, indie rock, singer-songwriter
2017 Motion Sickness=567|Scott Street=327
2020 Kyoto=756|I Know the End=425|Moon Song=215
# Eagles: rock, classic rock, soft rock, country rock
1972 Take It Easy=778|Peaceful Easy Feeling=466
1973 Desperado=226
1975 One of These Nights=687
1976 Hotel California=569|Life in the Fast Lane=897
# Tom Petty: rock, classic rock, heartland rock
1989 Free Fallin'=568|I Won't Back Down=697|Runnin' Down a Dream=976
1994 Wildflowers=466|You Don't Know How It Feels=565
# Billy Joel: pop, soft rock, classic rock, singer-songwriter
1973 Piano Man=548
1977 Vienna=438|Just the Way You Are=457|She's Always a Woman=347
1983 Uptown Girl=988
1989 We Didn't Start the Fire=997
# Dire Straits: rock, classic rock
1978 Sultans of Swing=898
1980 Romeo and Juliet=456
1985 Money for Nothing=777|Walk of Life=897|Brothers in Arms=216
# The Who: rock, classic rock, british invasion
1965 My Generation=976
1969 Pinball Wizard=866
1971 Baba O'Riley=837|Behind Blue Eyes=436|Won't Get Fooled Again=856
# Jimi Hendrix: rock, classic rock, psychedelic rock, blues rock
1966 Hey Joe=756
1967 Purple Haze=957|Little Wing=546|Foxey Lady=855
1968 All Along the Watchtower=868
# The Beach Boys: pop, surf rock, classic rock
1963 Surfin' U.S.A.=897
1964 I Get Around=776
1966 Good Vibrations=557|Wouldn't It Be Nice=778|God Only Knows=457
# Creedence Clearwater Revival: rock, classic rock, southern rock
1969 Fortunate Son=878|Bad Moon Rising=698|Proud Mary=787|Down on the Corner=697
1970 Have You Ever Seen the Rain=779
# Neil Young: folk rock, rock, classic rock, singer-songwriter
1972 Heart of Gold=588|Old Man=456|The Needle and the Damage Done=235
1989 Rockin' in the Free World=966
1992 Harvest Moon=357
# Van Morrison: rock, classic rock, soul, singer-songwriter
1967 Brown Eyed Girl=698
1970 Moondance=466|Into the Mystic=477|Crazy Love=245
1989 Have I Told You Lately=235
# Bon Jovi: rock, hard rock, classic rock
1986 Livin' on a Prayer=989|You Give Love a Bad Name=988|Wanted Dead or Alive=837
1994 Always=637
2000 It's My Life=958
# Guns N' Roses: rock, hard rock, classic rock
1987 Sweet Child O' Mine=969|Welcome to the Jungle=938|Paradise City=958
1988 Patience=337
1991 November Rain=628
# Iron Maiden: metal, heavy metal
1982 Run to the Hills=957|The Number of the Beast=956|Hallowed Be Thy Name=936
1983 The Trooper=977
1992 Fear of the Dark=936
# Ramones: punk, punk rock, rock
1976 Blitzkrieg Bop=987|Judy Is a Punk=974
1977 Sheena Is a Punk Rocker=985|Rockaway Beach=985
1978 I Wanna Be Sedated=996
# The Police: rock, new wave, classic rock
1978 Roxanne=767
1979 Message in a Bottle=897|Walking on the Moon=476
1981 Every Little Thing She Does Is Magic=876
1983 Every Breath You Take=579
# Blondie: new wave, rock, pop
1978 Heart of Glass=788|One Way or Another=897
1979 Atomic=885
1980 Call Me=887|The Tide Is High=686
# Chuck Berry: rock and roll, rock
1955 Maybellene=885
1956 Roll Over Beethoven=895
1958 Johnny B. Goode=897
1964 You Never Can Tell=797|No Particular Place to Go=795
`;
