/** Searches for a track on the usual players, by the player's name. */
export function playerLinks({ artist, title }: { artist: string; title: string }): Record<Player, string> {
  // Brackets are escaped too, because they would end a Markdown link.
  const query = new URLSearchParams({ q: `${artist} ${title}` }).toString().slice(2).replaceAll('+', '%20');
  return {
    youtube: `https://music.youtube.com/search?q=${query}`,
    spotify: `https://open.spotify.com/search/${query}`,
    apple: `https://music.apple.com/search?term=${query}`,
  };
}

type Player = 'youtube' | 'spotify' | 'apple';
