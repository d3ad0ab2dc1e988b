import type { Clock } from '../clock.js';
import { BARE_HOUR, CHANGE_WORDS, fromEvent, isOnlyChange, readShift } from './event-changes.js';
import { readWhen, saysWhen } from './when.js';
import { tidied, topicOf } from './words.js';

const JOINT = / (?:to|until|till|for|is now|now|on|at|(?=tomorrow|today|next |\w+day\b)) ?/gi;

/** Parts a request to move something into the words for that thing, and those for its new time. */
export async function splitMove(text: string, clock: Clock): Promise<{ what: string; when?: string }> {
  const said = fromEvent(tidied(text)).replace(/ (?:instead of|rather than) .*/i, '');
  if (isOnlyChange(said)) return { what: 'move it', when: said };
  const moved = readShift(said);
  if (moved) {
    return {
      what: moved.rest,
      when: `${Math.abs(moved.shift)} minutes ${moved.shift < 0 ? 'earlier' : 'later'}`,
    };
  }
  // In "move lunch on Monday to Friday", the day before "to" is the old one. So is the only day of "move lunch on Monday".
  const isInstead = /\b(?:instead|now)\b/i.test(text);
  const joints = [...said.matchAll(JOINT)].slice(0, 12);
  const leads = joints.filter(([joint]) => /to|til|for|now/i.test(joint));
  for (const { index, 0: joint } of [...leads, ...(isInstead ? joints : [])]) {
    const [when = ''] = said.slice(index + joint.length).split(/, (?=\D{12})| because /i);
    const read = await readWhen(when.replace(BARE_HOUR, 'at '), clock);
    if (saysWhen(read) && !topicOf(read.rest, CHANGE_WORDS)) return { what: said.slice(0, index), when };
  }
  return { what: said };
}
