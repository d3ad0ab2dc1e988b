export const FAMOUS_SINGLES: string = `
# Gloria Gaynor: disco, soul
1978 I Will Survive=768
# a-ha: synthpop, new wave, pop
1985 Take On Me=999|The Sun Always Shines on T.V.=846
# TOTO: rock, soft rock, classic rock
1978 Hold the Line=888
1982 Africa=579|Rosanna=677
# Journey: rock, classic rock
1981 Don't Stop Believin'=859
1983 Separate Ways (Worlds Apart)=947|Faithfully=636
# John Lennon: rock, classic rock, singer-songwriter
1971 Imagine=328|Jealous Guy=436
# Cyndi Lauper: pop, new wave
1983 Girls Just Want to Have Fun=888|Time After Time=448
1986 True Colors=226
# Kate Bush: pop, art rock
1978 Wuthering Heights=457
1985 Running Up That Hill (A Deal with God)=638
# Eurythmics: synthpop, new wave, pop
1983 Sweet Dreams (Are Made of This)=798
# Tears for Fears: synthpop, new wave, pop
1984 Shout=857
1985 Everybody Wants to Rule the World=869
# Rick Astley: pop, dance pop
1987 Never Gonna Give You Up=998
# Survivor: rock, hard rock
1982 Eye of the Tiger=868
# Lynyrd Skynyrd: rock, classic rock, southern rock
1973 Free Bird=847|Simple Man=547
1974 Sweet Home Alabama=698
# Aerosmith: rock, classic rock, hard rock
1973 Dream On=538
1975 Walk This Way=897
1998 I Don't Want to Miss a Thing=527
# Neil Diamond: pop, soft rock
1969 Sweet Caroline=578
# Don McLean: folk rock, singer-songwriter
1971 American Pie=557|Vincent=136
# Ben E. King: soul
1961 Stand by Me=368
# Bill Withers: soul
1971 Ain't No Sunshine=348
1972 Lean on Me=347
1977 Lovely Day=787
# Al Green: soul
1971 Let's Stay Together=468|Tired of Being Alone=476
# Tracy Chapman: folk, singer-songwriter, acoustic
1988 Fast Car=328|Talkin' Bout a Revolution=456
# Eric Clapton: rock, classic rock, blues rock
1977 Wonderful Tonight=357
1992 Tears in Heaven=337
# Cher: pop, dance pop
1989 If I Could Turn Back Time=786
1998 Believe=968
# Kylie Minogue: pop, dance pop
2000 Spinning Around=886
2001 Can't Get You Out of My Head=798|Love at First Sight=786
# Robbie Williams: pop
1997 Angels=627|Let Me Entertain You=956
2000 Rock DJ=896
# P!nk: pop, pop rock
2008 So What=967
2010 Raise Your Glass=777
2012 Just Give Me a Reason=548
# Sia: pop, electropop
2014 Chandelier=858
2016 Cheap Thrills=778|Unstoppable=838
# Sam Smith: pop, soul
2014 Stay with Me=428|I'm Not the Only One=558
2017 Too Good at Goodbyes=448
# Lewis Capaldi: pop, singer-songwriter
2018 Someone You Loved=439
2019 Before You Go=628
# Lizzo: pop, r&b
2016 Good as Hell=877
2019 Juice=987
2022 About Damn Time=778
# Chappell Roan: pop, synthpop
2020 Pink Pony Club=768
2023 HOT TO GO!=898
2024 Good Luck, Babe!=679
# Pharrell Williams: pop, funk
2013 Happy=898
# Mark Ronson: pop, funk
2014 Uptown Funk=799
# Gorillaz: alternative rock, electronic
2001 Clint Eastwood=758
2005 Feel Good Inc.=789
# Snoop Dogg: hip hop, rap, west coast rap
1993 Gin and Juice=666
2004 Drop It Like It's Hot=577
# 50 Cent: hip hop, rap, east coast hip hop
2003 In da Club=788|21 Questions=897
# Nicki Minaj: hip hop, rap, pop rap
2010 Super Bass=878
2012 Starships=778
# Travis Scott: hip hop, rap, trap
2016 goosebumps=748
2018 SICKO MODE=748
`;
