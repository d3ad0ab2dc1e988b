import { testAgent } from '@baton/kit/testing';
import { expect, test } from 'vitest';
import { createProductivityAgent } from '../agent.js';

const event = (...lines) => ['BEGIN:VEVENT', 'UID:a', 'SUMMARY:Talk', ...lines, 'END:VEVENT'].join('\r\n');
const file = (...parts) => ['BEGIN:VCALENDAR', 'VERSION:2.0', ...parts, 'END:VCALENDAR', ''].join('\r\n');
const open = (timeZone = 'UTC') => testAgent(createProductivityAgent(), { timeZone });
const agenda = async (agent, from = '2026-03-01', to = '2026-04-05') =>
  (await agent.run('agenda', { from, to })).data;

async function starts(parts, timeZone) {
  const agent = open(timeZone);
  expect((await agent.import('a.ics', file(...parts))).skipped).toEqual([]);
  const { events, warnings } = await agenda(agent);
  expect(warnings).toEqual([]);
  return events.map(({ start }) => start.slice(5, 16)).join(' ');
}

const BERLIN = 'DTSTART;TZID=Europe/Berlin:20260323T090000';
const CUSTOM = `BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T020000
TZOFFSETFROM:-0400
TZOFFSETTO:-0500
RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:-0500
TZOFFSETTO:-0400
RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE`;

test.each([
  ['Europe/Berlin', '03-23T08:00 03-30T07:00'],
  ['/mozilla.org/20050126_1/Europe/Berlin', '03-23T08:00 03-30T07:00'],
  ['W. Europe Standard Time', '03-23T08:00 03-30T07:00'],
  ['"(UTC+01:00) Amsterdam, Berlin, Bern"', '03-23T08:00 03-30T07:00'],
  ['(GMT+01:00) Brussels, Copenhagen', '03-23T08:00 03-30T07:00'],
  ['"(UTC-08:00) Pacific Time (US & Canada)"', '03-23T16:00 03-30T16:00'],
  ['"GMT+05:30"', '03-23T03:30 03-30T03:30'],
])('the zone %s needs no definition', async (zone, expected) => {
  expect(await starts([event(`DTSTART;TZID=${zone}:20260323T090000`, 'RRULE:FREQ=WEEKLY')])).toBe(expected);
});

test.each([
  [
    'a zone of the file, defined after its use',
    [event('DTSTART;TZID=Customized Time Zone:20260302T090000', 'RRULE:FREQ=WEEKLY;COUNT=2'), CUSTOM],
    '03-02T14:00 03-09T13:00',
  ],
  [
    'a quote that closes after the time',
    [event('DTSTART;TZID="Tokyo Standard Time:20260302T090000"')],
    '03-02T00:00',
  ],
  ['a skipped hour', [event('DTSTART;TZID=Europe/Berlin:20260329T023000')], '03-29T01:30'],
  [
    'UNTIL in UTC, included',
    [event(BERLIN, 'RRULE:FREQ=DAILY;UNTIL=20260324T080000Z')],
    '03-23T08:00 03-24T08:00',
  ],
  ['UNTIL as a date', [event(BERLIN, 'RRULE:FREQ=DAILY;UNTIL=20260324;')], '03-23T08:00 03-24T08:00'],
  [
    'EXDATE in UTC and as a date',
    [event(BERLIN, 'RRULE:FREQ=DAILY;COUNT=4', 'EXDATE:20260323T080000Z', 'EXDATE;VALUE=DATE:20260325')],
    '03-24T08:00 03-26T08:00',
  ],
  [
    'RDATE lists and periods',
    [event(BERLIN, 'RDATE:20260301T100000Z,20260323T080000Z', 'RDATE;VALUE=PERIOD:20260401T120000Z/PT2H')],
    '03-01T10:00 03-23T08:00 04-01T12:00',
  ],
  [
    'a start that the rule does not yield',
    [event(BERLIN, 'RRULE:FREQ=WEEKLY;BYDAY=WE;COUNT=2')],
    '03-23T08:00 03-25T08:00',
  ],
  [
    'an old rule with no end',
    [event('DTSTART:19700131T090000Z', 'RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1')],
    '03-31T09:00',
  ],
  [
    'a rule that never happens',
    [event('DTSTART:20200101T090000Z', 'RRULE:FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30')],
    '',
  ],
  [
    'whole days until a midnight in the east',
    [event('DTSTART;VALUE=DATE:20260302', 'RRULE:FREQ=DAILY;UNTIL=20260302T230000Z')],
    '03-02 03-03',
  ],
  [
    'whole days until the end of a day in the west',
    [event('DTSTART;VALUE=DATE:20260302', 'RRULE:FREQ=DAILY;UNTIL=20260304T045959Z')],
    '03-02 03-03',
  ],
  ['a birthday', [event('DTSTART;VALUE=DATE:19520314', 'RRULE:FREQ=YEARLY')], '03-14'],
  [
    'a cancelled instance',
    [event(BERLIN, 'RRULE:FREQ=WEEKLY'), event('RECURRENCE-ID:20260330T070000Z', 'STATUS:CANCELLED')],
    '03-23T08:00',
  ],
  [
    'instances moved in and out',
    [
      event(BERLIN, 'RRULE:FREQ=WEEKLY'),
      event('RECURRENCE-ID:20260330T070000Z', 'DTSTART:20260501T070000Z'),
      event('RECURRENCE-ID:20260601T070000Z', 'DTSTART:20260302T070000Z'),
    ],
    '03-02T07:00 03-23T08:00',
  ],
  [
    'a change to this and later instances',
    [
      event(BERLIN, 'RRULE:FREQ=DAILY;COUNT=3'),
      event('RECURRENCE-ID;RANGE=THISANDFUTURE:20260324T080000Z', 'DTSTART:20260324T100000Z'),
    ],
    '03-23T08:00 03-24T10:00 03-25T10:00',
  ],
  [
    'an instance without its series',
    [event('RECURRENCE-ID:20260330T070000Z', 'DTSTART:20260330T090000Z')],
    '03-30T09:00',
  ],
  [
    'an event that began before the period',
    [event('DTSTART:20260220T090000Z', 'DURATION:P2W')],
    '02-20T09:00',
  ],
  [
    'two events with one UID',
    [event('DTSTART:20260302T090000Z'), event('DTSTART:20260303T090000Z')],
    '03-02T09:00 03-03T09:00',
  ],
])('%s', async (_, parts, expected) => {
  expect(await starts(parts)).toBe(expected);
});

test("floating times and whole days are the person's own, and a day of DURATION follows the wall clock", async () => {
  expect(await starts([event('DTSTART:20260302T090000')], 'Asia/Tokyo')).toBe('03-02T09:00');
  expect(await starts([event('DTSTART;VALUE=DATE:20260228')], 'Pacific/Honolulu')).toBe('');
  const agent = open('Europe/Berlin');
  await agent.import('a.ics', file(event('DTSTART;TZID=Europe/Berlin:20260328T120000', 'DURATION:P1DT1H')));
  expect((await agenda(agent)).events[0].end).toBe('2026-03-29T13:00:00+02:00');
});

test('a rule that is too frequent is named, and the other events are still listed', async () => {
  const agent = open();
  await agent.import(
    'a.ics',
    file(event('DTSTART:20200101T000000Z', 'RRULE:FREQ=SECONDLY'), event('DTSTART:20260302T090000Z')),
  );
  expect(await agenda(agent)).toMatchObject({
    events: [{ title: 'Talk' }],
    warnings: [expect.stringContaining('too often')],
  });
});

test('a frequent rule does not crowd out a later event', async () => {
  const agent = open();
  await agent.import(
    'a.ics',
    file(
      event('DTSTART:20200101T000000Z', 'RRULE:FREQ=MINUTELY;INTERVAL=20'),
      event('DTSTART:20260405T090500Z'),
    ),
  );
  const { events, warnings } = await agenda(agent);
  expect([events.length, events.at(-1).start, warnings.length]).toEqual([
    2000,
    '2026-04-05T09:05:00+00:00',
    1,
  ]);
});

test('a faulty event is listed with its line, and an unknown zone is said', async () => {
  const report = await open().import(
    'a.ics',
    file(event('DTSTART:20260230T090000Z'), event('DTSTART;TZID=Narnia:20260302T090000'), 'BEGIN:VEVENT'),
  );
  expect(report).toMatchObject({
    imported: 1,
    skipped: [{ line: 3 }, { line: 13 }],
    notes: [expect.stringContaining('Narnia')],
  });
});

test('a later revision replaces an event, an earlier one does not, and a fold may split a character', async () => {
  const agent = open();
  const revision = (number) =>
    Buffer.from(
      file(event(`DTSTART:2026030${number}T090000Z`, `SEQUENCE:${number}`, 'LOCATION:Caf\xc3\r\n \xa9')),
      'latin1',
    );
  const imported = [];
  for (const number of [1, 2, 2, 1]) imported.push((await agent.import('a.ics', revision(number))).imported);
  expect(imported).toEqual([1, 1, 0, 0]);
  expect((await agenda(agent)).events).toMatchObject([
    { start: '2026-03-02T09:00:00+00:00', location: 'Café' },
  ]);
});
