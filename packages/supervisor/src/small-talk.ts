import type { Agent } from '@baton/kit';

/** A kind of message that the supervisor answers itself, with no step. */
export interface Talk {
  readonly examples: readonly string[];
  say(agents: readonly Agent[]): string;
}

export function abilities(agents: readonly Agent[], withExamples = false): string {
  const lines = agents.map(({ name, description, actions }) => {
    const example = withExamples && actions[0]?.examples[0];
    return `- ${name}: ${description}${example ? ` Try "${example}".` : ''}`;
  });
  return lines.join('\n');
}

export const SMALL_TALK: readonly Talk[] = [
  {
    examples: [
      'hi',
      'hello',
      'hey',
      'hey there',
      'hello baton',
      'hiya',
      'howdy',
      'yo',
      'good morning',
      'good afternoon',
      'good evening',
      'how are you',
      'how are you doing today',
      'how is it going',
      'nice to meet you',
      'are you there',
      'how was your day',
      'hey you there',
      'what is up',
      'merry christmas',
      'happy new year',
    ],
    say: () => 'Hello! What can I do for you? Ask for "help" to see what I can do.',
  },
  {
    examples: [
      'help',
      'help me',
      'i need help',
      'what can you do',
      'what can you help me with',
      'what can i ask you',
      'who are you',
      'what are you',
      'what is your name',
      'how do you work',
      'how do i use this',
      'show me your features',
      'what are your abilities',
      'which commands do you understand',
      'tell me about yourself',
    ],
    say: (agents) => `I am Baton. Type as you would speak.\n${abilities(agents, true)}`,
  },
  {
    examples: [
      'thanks',
      'thank you',
      'thanks a lot',
      'thank you very much',
      'cheers',
      'great',
      'perfect',
      'nice',
      'nice one',
      'ta',
      'lovely',
      'got it',
      'cool',
      'awesome',
      'well done',
      'good job',
      'that was helpful',
      'you are brilliant',
      'i appreciate it',
      'excellent, exactly what i needed',
    ],
    say: () => 'You are welcome.',
  },
  {
    examples: ['bye', 'goodbye', 'see you later', 'good night', 'talk to you soon', 'that is all for now'],
    say: () => 'Goodbye.',
  },
  {
    examples: [
      'that is wrong',
      'that is not what i asked',
      'you misunderstood me',
      'i do not understand your answer',
      'can you repeat that',
      'say that again',
      'you got it wrong',
      'explain your last response',
    ],
    say: () => 'Sorry about that. Could you put what you need in other words?',
  },
];
