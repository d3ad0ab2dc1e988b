/** A thread that waits in one agent: what leads there, the answer, and what the reply must then hold. */
export interface PausedThread {
  readonly agent: string;
  readonly messages: readonly string[];
  readonly answer: string;
  readonly reply: string;
}

/** By thread id. A frozen store holds those that existed when it was made, so add to these and change none. */
export const PAUSED_THREADS: Readonly<Record<string, PausedThread>> = {
  'music-confirmation': {
    agent: 'music',
    messages: ['Music by Queen', 'Save these as a playlist called Frozen'],
    answer: 'yes',
    reply: 'Frozen',
  },
  'music-graph': { agent: 'music', messages: ['More tracks'], answer: 'ABBA', reply: 'Dancing Queen' },
  wealth: {
    agent: 'wealth',
    messages: ['I bought 10 ACME at 20 USD on 2024-03-01', 'yes', 'I sold 4 ACME at 25 USD on 2024-06-03'],
    answer: 'yes',
    reply: 'ACME',
  },
  productivity: {
    agent: 'productivity',
    messages: [
      'Add a meeting called Review on 2040-02-01 at 10am',
      'yes',
      'Email sam@example.com saying the report is ready',
    ],
    answer: 'yes',
    reply: 'outbox',
  },
  doc: { agent: 'doc', messages: ['Remove lease.txt from my documents'], answer: 'yes', reply: 'lease.txt' },
  research: { agent: 'research', messages: ['Research it'], answer: 'tidal power', reply: 'found' },
  supervisor: {
    agent: 'supervisor',
    messages: ['Remember that I am left-handed', 'Forget everything'],
    answer: 'yes',
    reply: 'left-handed',
  },
};

/** Files to import first, as agent, name and text. */
export const FILES = [
  ['doc', 'lease.txt', 'The notice period for this flat is three months.\n'],
  ['music', 'tracks.csv', 'artist,title\nThe Quillons,First Frost\n'],
] as const;
