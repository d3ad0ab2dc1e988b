/** A mood or an activity, as bounds on a track's energy and valence. */
export interface Mood {
  /** Comma-separated ways to ask for it. */
  readonly said: string;
  readonly energy?: readonly [number, number];
  readonly valence?: readonly [number, number];
  /** Genres that suit it. They raise a track's relevance and are not required. */
  readonly suits?: readonly string[];
  readonly activity?: true;
}

const QUIET = ['instrumental', 'ambient', 'classical', 'lo-fi', 'piano', 'jazz', 'acoustic'];

export const MOODS: Readonly<Record<string, Mood>> = {
  upbeat: {
    said: 'upbeat,up beat,uptempo,up tempo,lively,bouncy,peppy,fun,groovy,catchy',
    energy: [0.65, 1],
    valence: [0.6, 1],
  },
  happy: {
    said: 'happy,cheerful,cheery,joyful,feel good,feelgood,uplifting,positive,sunny,summer,summery,cheer me up,cheer up,good mood,good vibes,lift my mood,lift my spirits',
    energy: [0.4, 1],
    valence: [0.7, 1],
  },
  energetic: {
    said: 'energetic,high energy,fast,hype,intense,loud,powerful,pumped,pump me up,pump up,bangers,banger,epic,motivational,motivating,heavy,exciting',
    energy: [0.8, 1],
  },
  calm: {
    said: 'calm,calming,chill,chilled,chillout,chill out,chilling,relaxing,relaxed,relax,mellow,soft,quiet,gentle,peaceful,soothing,slow,laid back,low energy,low key,unwind,wind down,cozy,cosy,smooth,light,dreamy,stressed,ballads,ballad',
    energy: [0, 0.4],
  },
  sad: {
    said: 'sad,melancholy,melancholic,depressing,depressed,gloomy,heartbreak,heartbroken,breakup,break up,cry,crying,feeling down,feeling blue,lonely,somber,sombre,emotional,rainy day,rainy',
    energy: [0, 0.55],
    valence: [0, 0.3],
  },
  dark: { said: 'dark,moody,brooding,eerie,spooky', valence: [0, 0.25] },
  angry: {
    said: 'angry,aggressive,furious,rage',
    energy: [0.8, 1],
    valence: [0, 0.45],
    suits: ['metal', 'punk'],
  },
  romantic: {
    said: 'romantic,romance,love songs,love song,about love,date night,sensual,sexy,wedding',
    energy: [0.15, 0.6],
    valence: [0.35, 0.9],
    suits: ['soul', 'r&b', 'vocal jazz'],
  },
  studying: {
    said: 'study,studying,focus,focusing,concentrate,concentrating,concentration,homework,reading,code,coding,programming,writing,working,work,revision,revising,background',
    energy: [0, 0.45],
    suits: QUIET,
    activity: true,
  },
  sleeping: {
    said: 'sleep,sleeping,asleep,sleepy,bedtime,bed,nap,lullaby,lullabies,meditation,meditate,meditating,yoga',
    energy: [0, 0.25],
    suits: QUIET,
    activity: true,
  },
  'working out': {
    said: 'workout,workouts,work out,working out,gym,exercise,exercising,running,run,jog,jogging,cardio,lifting,training,cycling',
    energy: [0.8, 1],
    valence: [0.35, 1],
    suits: ['electronic', 'hip hop', 'hard rock'],
    activity: true,
  },
  'a party': {
    said: 'party,parties,partying,dancing,dance to,danceable,club,celebrate,celebration,barbecue,bbq',
    energy: [0.7, 1],
    valence: [0.6, 1],
    suits: ['dance', 'funk', 'reggaeton'],
    activity: true,
  },
  driving: {
    said: 'driving,drive,road trip,roadtrip,commute,commuting,car,walk,walking',
    energy: [0.55, 0.9],
    valence: [0.5, 1],
    suits: ['rock', 'country'],
    activity: true,
  },
  dinner: {
    said: 'dinner,dinner party,brunch,lunch,breakfast,coffee,sunday morning',
    energy: [0.15, 0.55],
    valence: [0.4, 1],
    suits: ['jazz', 'soul', 'bossa nova'],
    activity: true,
  },
  chores: {
    said: 'cooking,cook,cleaning,cleaning the house,clean the house,chores,housework,baking,shower,waking up,wake up,wake me up',
    energy: [0.55, 0.9],
    valence: [0.65, 1],
    suits: ['funk', 'soul', 'pop'],
    activity: true,
  },
};

/** The names that a request may give as a mood. */
export const MOOD_NAMES = Object.keys(MOODS) as [string, ...string[]];

/** What people say, to the mood's name. */
export const MOOD_WORDS: ReadonlyMap<string, string> = new Map(
  Object.entries(MOODS).flatMap(([name, { said }]) => said.split(',').map((word) => [word, name] as const)),
);

/** A mood as it reads in a sentence: `calm`, `for studying`. */
export function moodLabel(name: string): string {
  return MOODS[name]?.activity ? `for ${name}` : name;
}
