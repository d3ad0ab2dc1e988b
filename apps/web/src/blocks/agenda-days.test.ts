import { expect, it } from 'vitest';
import { agendaDays, dayText } from './agenda-days.js';

const second = dayText('2027-03-02', { day: 'numeric', month: 'short' });

it.each([
  ['2027-03-01T00:30:00+13:00', '2027-03-01T01:00:00+13:00', false, '00:30 – 01:00'],
  ['2027-03-01T23:00:00-08:00', '2027-03-02T01:00:00-08:00', false, `23:00 – ${second} 01:00`],
  ['2027-03-01T09:00:00Z', '2027-03-01T09:00:00Z', false, '09:00'],
  ['2027-03-01', '2027-03-02', true, 'All day'],
  ['2027-03-01', '2027-03-03', true, `All day, to ${second}`],
])('shows %s to %s on its own day and clock', (start, end, allDay, time) => {
  expect(agendaDays([{ title: 'Event', start, end, allDay }])).toEqual([
    { date: '2027-03-01', events: [{ title: 'Event', time }] },
  ]);
});
