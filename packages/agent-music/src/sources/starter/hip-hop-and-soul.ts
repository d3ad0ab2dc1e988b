export const HIP_HOP_AND_SOUL: string = `
# Kendrick Lamar: hip hop, rap, west coast rap, conscious hip hop
2011 A.D.H.D=647|HiiiPoWeR=745|Rigamortus=875
2012 Swimming Pools (Drank)=638|Money Trees=549|Bitch, Don't Kill My Vibe=548|m.A.A.d city=848|Poetic Justice=557|Backseat Freestyle=867|Sing About Me, I'm Dying of Thirst=526|The Art of Peer Pressure=535|good kid=745|Compton=864|Real=554
2014 i=896
2015 Alright=868|King Kunta=778|The Blacker the Berry=926|These Walls=666|Wesley's Theory=756|u=615|How Much a Dollar Cost=535|Institutionalized=555|Momma=664|Hood Politics=754|Mortal Man=544|Complexion (A Zulu Love)=674
2017 HUMBLE.=749|DNA.=848|LOVE.=578|LOYALTY.=557|ELEMENT.=757|PRIDE.=448|FEAR.=536|DUCKWORTH.=756|XXX.=746|FEEL.=735|YAH.=565|LUST.=535
2022 N95=747|Die Hard=767|Count Me Out=547|Father Time=746|United in Grief=836|Mother I Sober=315|Rich Spirit=456
2024 Not Like Us=769|euphoria=637|squabble up=878|tv off=758
# Drake: hip hop, rap, pop rap, r&b
2009 Best I Ever Had=877
2010 Over=846|Find Your Love=676
2011 Headlines=648|Take Care=637|Marvins Room=227|The Motto=547
2013 Started from the Bottom=557|Hold On, We're Going Home=468|Worst Behavior=735|From Time=336
2015 Hotline Bling=658|Energy=757|Know Yourself=536|Jungle=246
2016 One Dance=659|Controlla=447|Too Good=666|Feel No Ways=636|Fake Love=567
2017 Passionfruit=448|Teenage Fever=326
2018 God's Plan=549|Nice for What=988|In My Feelings=648|Nonstop=447|Emotionless=625
2020 Toosie Slide=587|Laugh Now Cry Later=557|Chicago Freestyle=426
# Eminem: hip hop, rap, detroit hip hop
1999 My Name Is=787|Guilty Conscience=666|Role Model=754
2000 The Real Slim Shady=789|Stan=628|The Way I Am=837|Criminal=865
2002 Lose Yourself=839|Without Me=879|Cleanin' Out My Closet=847|Sing for the Moment=737|'Till I Collapse=928|Superman=767
2004 Mockingbird=628|Like Toy Soldiers=746
2010 Not Afraid=968|Love the Way You Lie=948
2013 Rap God=868
# OutKast: hip hop, rap, southern hip hop, funk
1996 ATLiens=866|Elevators (Me & You)=555
1998 Rosa Parks=775|Aquemini=544|SpottieOttieDopaliscious=475
2000 Ms. Jackson=868|B.O.B.=976|So Fresh, So Clean=697
2003 Hey Ya!=999|The Way You Move=686|Roses=777|Prototype=455
# A Tribe Called Quest: hip hop, rap, jazz rap, east coast hip hop, conscious hip hop
1990 Can I Kick It?=677|Bonita Applebum=475|I Left My Wallet in El Segundo=784
1991 Scenario=875|Check the Rhime=785|Jazz (We've Got)=565|Excursions=664|Buggin' Out=774
1993 Electric Relaxation=576|Award Tour=785
2016 We the People....=755
# Nas: hip hop, rap, east coast hip hop, conscious hip hop
1994 N.Y. State of Mind=847|The World Is Yours=766|It Ain't Hard to Tell=775|Life's a Bitch=655|One Love=654|Represent=864
1996 If I Ruled the World (Imagine That)=676|The Message=656
1999 Nas Is Like=866
2001 One Mic=634
# J. Cole: hip hop, rap, conscious hip hop
2011 Work Out=857
2013 Power Trip=647|Crooked Smile=766|She Knows=747
2014 No Role Modelz=559|Wet Dreamz=668|Love Yourz=546|Apparently=656|G.O.M.D.=636
2018 Kevin's Heart=436|ATM=755
2019 MIDDLE CHILD=548
# MF DOOM: hip hop, rap, underground hip hop, alternative hip hop
1999 Doomsday=664|Rhymes Like Dimes=783|Gas Drawls=562
2004 Rapp Snitch Knishes=674|One Beer=764|Hoe Cakes=783|Potholderz=563|Beef Rapp=652|Deep Fried Frenz=672|Vomitspit=562
# Beyoncé: r&b, pop, dance pop
2003 Crazy in Love=879|Baby Boy=786|Naughty Girl=776|Me, Myself and I=455
2006 Irreplaceable=657|Déjà Vu=766
2008 Halo=759|Single Ladies (Put a Ring on It)=878|If I Were a Boy=537|Sweet Dreams=786|Diva=865
2011 Love on Top=887|Run the World (Girls)=977|Countdown=885|Best Thing I Never Had=646
2013 Drunk in Love=647|Partition=536|XO=755
2016 Formation=786|Hold Up=576|Sorry=646|Freedom=855|Sandcastles=224|Daddy Lessons=764
2022 BREAK MY SOUL=987|CUFF IT=788|ALIEN SUPERSTAR=756|VIRGO'S GROOVE=875
2024 TEXAS HOLD 'EM=788|16 CARRIAGES=535
# Frank Ocean: r&b, alternative r&b, neo soul
2011 Novacane=547|Swim Good=646
2012 Thinkin Bout You=328|Pyramids=646|Lost=768|Super Rich Kids=446|Pink Matter=227|Bad Religion=315
2016 Nights=548|Pink + White=568|Ivy=348|Self Control=237|White Ferrari=127|Godspeed=127
2017 Chanel=547
# SZA: r&b, alternative r&b, neo soul
2017 The Weekend=457|Love Galore=547|Broken Clocks=657|Drew Barrymore=546|Supermodel=345|20 Something=245
2020 Good Days=558
2022 Kill Bill=749|Snooze=548|Nobody Gets Me=327
# The Weeknd: r&b, pop, alternative r&b, synthpop
2011 Wicked Games=526|The Morning=535
2014 Earned It=447
2015 The Hills=618|Can't Feel My Face=878
2016 Starboy=659|I Feel It Coming=778|Die for You=558
2018 Call Out My Name=518
2019 Blinding Lights=859
2020 Save Your Tears=869|After Hours=627
# Stevie Wonder: soul, motown, funk, r&b
1965 Uptight (Everything's Alright)=896
1968 For Once in My Life=798
1969 My Cherie Amour=576
1970 Signed, Sealed, Delivered I'm Yours=798
1972 Superstition=899|You Are the Sunshine of My Life=477
1973 Higher Ground=887|Living for the City=756|Golden Lady=574|Don't You Worry 'bout a Thing=786
1976 Sir Duke=798|Isn't She Lovely=798|I Wish=897|As=776|Knocks Me Off My Feet=475
1980 Master Blaster (Jammin')=796|Lately=234
1984 I Just Called to Say I Love You=577
# Marvin Gaye: soul, motown, r&b
1964 How Sweet It Is (To Be Loved by You)=686
1965 Ain't That Peculiar=784
1968 I Heard It Through the Grapevine=568
1971 What's Going On=568|Mercy Mercy Me (The Ecology)=557|Inner City Blues (Make Me Wanna Holler)=546
1972 Trouble Man=455
1973 Let's Get It On=578|Distant Lover=444
1976 I Want You=565
1977 Got to Give It Up=796
1982 Sexual Healing=588
# Aretha Franklin: soul, r&b, gospel
1967 Respect=799|(You Make Me Feel Like) A Natural Woman=457|Chain of Fools=786|I Never Loved a Man (The Way I Love You)=455|Do Right Woman, Do Right Man=345|Baby I Love You=685
1968 Think=897|I Say a Little Prayer=578|Ain't No Way=324
1971 Rock Steady=895
1972 Day Dreaming=465
# Amy Winehouse: soul, r&b, neo soul
2003 Stronger Than Me=575|Take the Box=434|In My Bed=765
2006 Rehab=878|Back to Black=638|You Know I'm No Good=777|Tears Dry on Their Own=867|Love Is a Losing Game=336|Me & Mr Jones=655|Wake Up Alone=425
# Earth, Wind & Fire: funk, disco, soul
1975 Shining Star=796|That's the Way of the World=575|Reasons=565|Sing a Song=895
1976 Getaway=884
1977 Fantasy=776|Serpentine Fire=884
1978 September=899
1979 Boogie Wonderland=898|After the Love Has Gone=446
1981 Let's Groove=798
`;
