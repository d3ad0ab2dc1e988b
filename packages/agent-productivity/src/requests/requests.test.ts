import { describe, expect, test } from 'vitest';
import { changedSpan } from './event-changes.js';
import { readLetter } from './letters.js';
import { spanFrom } from './span.js';
import { readWhen } from './when.js';

// A Wednesday there, and still Tuesday in UTC.
const clock = { timeZone: 'Pacific/Auckland', now: () => new Date('2026-02-10T21:00Z') };
const short = (span) => span && `${span.start.slice(5, 16)} ${span.end.slice(11, 16)}`;

test.each([
  ['tomorow', '02-12 02-12'],
  ['next week', '02-16 02-22'],
  ['friday next week', '02-20 02-20'],
  ['last Monday', '02-09 02-09'],
  ['in March', '03-01 03-31'],
  ['May 20', '05-20 05-20'],
  ['the twenty third of april', '04-23 04-23'],
  ['on the ninth', '03-09 03-09'],
  ['3/4/2026', '04-03 04-03'],
  ['between March 3 and March 9', '03-03 03-09'],
  ['from 2026-02-01 to 2026-02-28', '02-01 02-28'],
  ['the day after tomorrow', '02-13 02-13'],
])('the days of "%s"', async (text, expected) => {
  expect((await readWhen(text, clock, 'nearest')).days.map((day) => day.slice(5)).join(' ')).toBe(expected);
});

test.each([
  ['friday at quarter to four', '02-13T15:45 16:45'],
  ['tomorrow 11-1pm', '02-12T11:00 13:00'],
  ['at seven thirty p.m. for half an hour', '02-11T19:30 20:00'],
  ['at 9', '02-12T09:00 10:00'],
  ['tonight at 8', '02-11T20:00 21:00'],
  ['March 3 from 2 to 4', '03-03T14:00 16:00'],
  ['in two hours', '02-11T12:00 13:00'],
  ['2026-03-02T06:15', '03-02T06:15 07:15'],
])('the span of "%s"', async (text, expected) => {
  expect(short(spanFrom(await readWhen(text, clock), clock))).toBe(expected);
});

test('a day that does not exist is refused, and a repetition keeps its end', async () => {
  for (const text of ['2026-02-30', 'February 30'])
    await expect(readWhen(text, clock)).rejects.toMatchObject({ code: 'invalid_date' });
  expect(await readWhen('every Monday at 9am until March 30', clock)).toMatchObject({
    days: ['2026-02-16', '2026-02-16'],
    repeat: 'FREQ=WEEKLY;BYDAY=MO;UNTIL=20260330',
  });
});

describe('a change to an open confirmation', () => {
  const span = { start: '2026-02-13T10:00:00+13:00', end: '2026-02-13T10:30:00+13:00' };
  test.each([
    ['make it 3pm', '02-13T15:00 15:30'],
    ['make it four', '02-13T16:00 16:30'],
    ['no, Monday instead', '02-16T10:00 10:30'],
    ['an hour later', '02-13T11:00 11:30'],
    ['make it two hours', '02-13T10:00 12:00'],
    ['until noon', '02-13T10:00 12:00'],
    ["what's on my calendar tomorrow", undefined],
    ['play some jazz', undefined],
  ])('%s', async (text, expected) => expect(short(await changedSpan(text, span, clock))).toBe(expected));
});

test.each([
  [
    'Email sam@example.com saying Tomorow at 3: fine, that works!',
    { to: 'sam@example.com', body: 'Tomorow at 3: fine, that works!' },
  ],
  ['please email Sam I am late.', { to: 'Sam', body: 'I am late.' }],
  [
    'send an email to ana at example dot com about the trip saying we leave at six',
    { to: 'ana@example.com', subject: 'The trip', body: 'we leave at six' },
  ],
  [
    'Email a@example.com and b@mail.example.com with subject "Q2" and body: Done',
    { to: 'a@example.com and b@mail.example.com', subject: 'Q2', body: 'Done' },
  ],
  ['email them to sam@example.com', { to: 'sam@example.com' }],
])('the letter in "%s"', (text, expected) => expect(readLetter(text)).toEqual(expected));
