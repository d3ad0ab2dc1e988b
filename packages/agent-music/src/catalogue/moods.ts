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
    said: 'upbeat,up beat,uptempo,up tempo,lively,bouncy,peppy,fun,groovy,catchy,sing along,singalong,sing to,karaoke,with a beat,good beat,toe tapping,jolly',
    energy: [0.65, 1],
    valence: [0.6, 1],
  },
  happy: {
    said: 'happy,cheerful,cheery,joyful,feel good,feelgood,uplifting,positive,sunny,summer,summery,cheer me up,cheer up,good mood,good vibes,lift my mood,lift my spirits,cheering up,cheer us up,pick me up,smile,bright,optimistic,sunshine,beach,lift the mood,brighten',
    energy: [0.4, 1],
    valence: [0.7, 1],
  },
  energetic: {
    said: 'energetic,high energy,fast,hype,intense,loud,powerful,pumped,pump me up,pump up,bangers,banger,epic,motivational,motivating,heavy,exciting,awake,energy,energising,energizing,hyped,hype me up,get me going,get going,get me moving,motivate,motivation,adrenaline,pumping,fired up,psyched,high tempo,gaming',
    energy: [0.8, 1],
  },
  calm: {
    said: 'calm,calming,chill,chilled,chillout,chill out,chilling,relaxing,relaxed,relax,mellow,soft,quiet,gentle,peaceful,soothing,background,tasteful,slow,laid back,low energy,low key,unwind,wind down,cozy,cosy,smooth,light,dreamy,stressed,ballads,ballad,calm down,calm me down,winding down,unwinding,destress,de stress,anxious,anxiety,nerves,headache,easy going,easygoing,lazy,tranquil,restful,serene,bath,late night,decompress,chillax,stressful,spa',
    energy: [0, 0.4],
  },
  sad: {
    said: 'sad,melancholy,melancholic,depressing,depressed,gloomy,heartbreak,heartbroken,breakup,break up,cry,crying,feeling down,feeling blue,lonely,somber,sombre,emotional,rainy day,rainy,miserable,wallow,dumped,broke up,broken heart,tearjerkers,bit down,feel down,feeling low,bit low,funeral,grieving,weepy',
    energy: [0, 0.55],
    valence: [0, 0.3],
  },
  dark: { said: 'dark,moody,brooding,eerie,spooky', valence: [0, 0.25] },
  angry: {
    said: 'angry,aggressive,furious,rage,angsty,let off steam,blow off steam',
    energy: [0.8, 1],
    valence: [0, 0.45],
    suits: ['metal', 'punk'],
  },
  romantic: {
    said: 'romantic,romance,love songs,love song,about love,date night,sensual,sexy,first dance,anniversary,valentines,slow dance,a date,love ballads',
    energy: [0.15, 0.6],
    valence: [0.35, 0.9],
    suits: ['soul', 'r&b', 'vocal jazz'],
  },
  studying: {
    said: 'study,studying,focus,focusing,concentrate,concentrating,concentration,homework,reading,code,coding,programming,writing,working,work,revision,revising,revise,read,write,essay,exam,exams,draw,drawing,paint,painting,office,deep work,thesis,dissertation',
    energy: [0, 0.45],
    suits: QUIET,
    activity: true,
  },
  sleeping: {
    said: 'sleep,sleeping,asleep,sleepy,bedtime,bed,nap,lullaby,lullabies,meditation,meditate,meditating,yoga,drift off,nod off,doze,insomnia,stretching,pilates,naptime',
    energy: [0, 0.25],
    suits: QUIET,
    activity: true,
  },
  'working out': {
    said: 'workout,workouts,work out,working out,gym,exercise,exercising,running,run,jog,jogging,cardio,lifting,training,cycling,sport,sports,weights,lift,treadmill,spin class,spinning,hiit,leg day,5k,10k,marathon,fitness,runs,bike ride,boxing,crossfit',
    energy: [0.8, 1],
    valence: [0.35, 1],
    suits: ['electronic', 'hip hop', 'hard rock'],
    activity: true,
  },
  'a party': {
    said: 'party,parties,partying,dancing,dance to,danceable,club,celebrate,celebration,barbecue,bbq,can dance,to dance,dance floor,dancefloor,floor fillers,wedding,night out,girls night,hen do,pregame,pre drinks,new years,new years eve,house party,boogie,clubbing,going out,cookout',
    energy: [0.7, 1],
    valence: [0.6, 1],
    suits: ['dance', 'funk', 'reggaeton'],
    activity: true,
  },
  driving: {
    said: 'driving,drive,road trip,roadtrip,commute,commuting,car,walk,walking,school run,motorway,highway,road,car journey,hike,hiking,travelling,traveling',
    energy: [0.55, 0.9],
    valence: [0.5, 1],
    suits: ['rock', 'country'],
    activity: true,
  },
  dinner: {
    said: 'dinner,dinner party,brunch,lunch,breakfast,coffee,sunday morning,supper,cafe,coffee shop,restaurant,cocktails,meal',
    energy: [0.15, 0.55],
    valence: [0.4, 1],
    suits: ['jazz', 'soul', 'bossa nova'],
    activity: true,
  },
  chores: {
    said: 'cooking,cook,cleaning,cleaning the house,clean the house,chores,housework,baking,shower,waking up,wake up,wake me up,tidying,tidy,ironing,laundry,dishes,washing up,hoovering,vacuuming,gardening,diy,decorating,kitchen,bake,getting ready',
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

/** The mood of "saddest" or "happiest". */
export function moodOfSuperlative(word: string): string | undefined {
  if (!word.endsWith('est')) return undefined;
  const stem = word.slice(0, -3);
  return MOOD_WORDS.get(stem.replace(/i$/, 'y')) ?? MOOD_WORDS.get(stem.replace(/(.)\1$/, '$1'));
}

function clash(a: string, b: string): boolean {
  return (['energy', 'valence'] as const).some((field) => {
    const [[minA, maxA], [minB, maxB]] = [MOODS[a]?.[field] ?? [0, 1], MOODS[b]?.[field] ?? [0, 1]];
    return Math.min(maxA, maxB) - Math.max(minA, minB) < 0.08;
  });
}

/** The moods that can hold together, with one activity at most. A sound beats an activity, and a later word an earlier. */
export function agreeingMoods(said: readonly string[]): string[] {
  const activity = said.findLast((name) => MOODS[name]?.activity);
  const kept: string[] = [];
  for (const name of [
    ...said.filter((one) => !MOODS[one]?.activity).reverse(),
    ...(activity ? [activity] : []),
  ]) {
    if (!kept.some((other) => clash(name, other))) kept.push(name);
  }
  return said.filter((name) => kept.includes(name));
}

/** A mood as it reads in a sentence: `calm`, `for studying`. */
export function moodLabel(name: string): string {
  return MOODS[name]?.activity ? `for ${name}` : name;
}
