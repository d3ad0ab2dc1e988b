export const OCCASIONS: string = `
# Mariah Carey: christmas, pop
1994 All I Want for Christmas Is You=779
# Wham!: christmas, pop
1984 Last Christmas=699
# Wham!: pop, dance pop
1983 Club Tropicana=896
1984 Wake Me Up Before You Go-Go=898|Everything She Wants=786
1985 I'm Your Man=885
# Brenda Lee: christmas, rock and roll
1958 Rockin' Around the Christmas Tree=598
# Bobby Helms: christmas, rock and roll
1957 Jingle Bell Rock=488
# Bing Crosby: christmas, easy listening
1942 White Christmas=238
1943 I'll Be Home for Christmas=126
# Nat King Cole: christmas, vocal jazz
1946 The Christmas Song=228
# Andy Williams: christmas, easy listening
1963 It's the Most Wonderful Time of the Year=688
# Dean Martin: christmas, swing
1959 Let It Snow! Let It Snow! Let It Snow!=378
# The Pogues: christmas, celtic, folk
1987 Fairytale of New York=658
# Slade: christmas, glam rock
1973 Merry Xmas Everybody=887
# José Feliciano: christmas, latin
1970 Feliz Navidad=897
# Chris Rea: christmas, soft rock
1986 Driving Home for Christmas=687
# Elvis Presley: christmas, rock and roll
1957 Blue Christmas=457
# The Ronettes: christmas, pop
1963 Sleigh Ride=897
# Michael Bublé: christmas, vocal jazz, swing
2011 It's Beginning to Look a Lot like Christmas=248|Holly Jolly Christmas=577
# Michael Bublé: vocal jazz, swing, pop
2005 Feeling Good=557|Home=337
2007 Everything=767
2009 Haven't Met You Yet=786
# Vince Guaraldi Trio: christmas, jazz, piano, instrumental
1965 O Tannenbaum=246|Skating=366
# Bobby "Boris" Pickett: halloween
1962 Monster Mash=787
# Ray Parker Jr.: halloween, soundtrack
1984 Ghostbusters=887
# Rockwell: halloween, synthpop
1984 Somebody's Watching Me=777
# Screamin' Jay Hawkins: halloween, blues
1956 I Put a Spell on You=656
# Warren Zevon: halloween, rock
1978 Werewolves of London=686
# Stevie Wonder: birthday, soul, motown
1980 Happy Birthday=697
# Kool & the Gang: birthday, funk, disco
1980 Celebration=898
# The Beatles: birthday, rock
1968 Birthday=985
# Katy Perry: birthday, pop
2013 Birthday=786
# Idina Menzel: disney, children's, soundtrack, show tunes
2013 Let It Go=548
# Idina Menzel: show tunes
2003 Defying Gravity=536
# Dwayne Johnson: disney, children's, soundtrack, show tunes
2016 You're Welcome=887
# Auli'i Cravalho: disney, children's, soundtrack, show tunes
2016 How Far I'll Go=547
# Samuel E. Wright: disney, children's, soundtrack, show tunes
1989 Under the Sea=686
# Randy Newman: disney, children's, soundtrack
1995 You've Got a Friend in Me=477
# Julie Andrews: children's, soundtrack, show tunes
1964 A Spoonful of Sugar=475
1965 Do-Re-Mi=475|My Favorite Things=365
# Pinkfong: children's
2016 Baby Shark=887
# Raffi: children's
1980 Baby Beluga=385
1994 Bananaphone=594
`;
