import ICAL from 'ical.js';
import windowsZones from 'windows-iana';
import { DAY, HOUR, MINUTE, toInstant, toWall } from '../clock.js';
import { type Component, childrenOf, property, textOf, writeComponent } from './components.js';

/** Turns a wall time into an instant. */
export type Zone = (wall: number) => number;

export const UTC: Zone = (wall) => wall;
export const namedZone =
  (name: string): Zone =>
  (wall) =>
    toInstant(wall, name);

/** The wall time of an instant in any zone. */
export function wallIn(zone: Zone, instant: number): number {
  const near = 2 * instant - zone(instant);
  return near + instant - zone(near);
}

const MAX_REMEMBERED = 500;
const remembered = new Map<string, Zone | undefined>();

/**
 * The zone that a TZID stands for: the IANA zone of that name, the file's own definition, a Windows zone, the region or
 * city in a display name, or at last the offset in it.
 */
export function findZone(id: string, calendar: Component): Zone | undefined {
  const definition = childrenOf(calendar, 'VTIMEZONE').find((zone) => textOf(zone, 'TZID') === id);
  const source = definition?.children.length ? writeComponent(definition) : '';
  const key = `${id}\n${source}`;
  if (!remembered.has(key)) {
    if (remembered.size > MAX_REMEMBERED) remembered.clear();
    const path = id.split('/');
    const tails = [3, 2].map((length) => path.slice(-length).join('/')).filter((tail) => tail.includes('/'));
    const zone = known(tails) ?? defined(source) ?? known([...windowsNames(id), id]) ?? displayed(id);
    remembered.set(key, zone);
  }
  return remembered.get(key);
}

function known(names: readonly string[]): Zone | undefined {
  for (const name of names) {
    try {
      toWall(0, name);
      return namedZone(name);
    } catch {
      // Not a zone's name.
    }
  }
  return undefined;
}

function defined(source: string): Zone | undefined {
  // Clocks change by yearly rules. Any other would have no end when it is expanded.
  if (!source || /^RRULE:(?!.*FREQ=YEARLY)|^RRULE:.*BY(?:SECOND|MINUTE|HOUR)=\d+,/im.test(source))
    return undefined;
  try {
    const rules = new ICAL.Timezone(new ICAL.Component(ICAL.parse(source)));
    const zone: Zone = (wall) => {
      const time = ICAL.Time.fromDateTimeString(new Date(wall).toISOString().slice(0, 19));
      return wall - rules.utcOffset(time) * 1000;
    };
    zone(Date.UTC(2030, 0));
    return /TZOFFSETTO/i.test(source) ? zone : undefined;
  } catch {
    return undefined;
  }
}

function windowsNames(name: string): string[] {
  const bare = (text: string): string =>
    text.toLowerCase().replace(/\b(?:standard|daylight|time)\b|\s+\d$|\s/g, '');
  return windowsZones.WINDOWS_TO_IANA_MAP.filter(
    ({ windowsName, territory }) => territory === '001' && bare(windowsName) === bare(name),
  ).flatMap(({ iana }) => [...iana]);
}

/** Such as "(UTC-05:00) Eastern Time (US & Canada)" or "(GMT+01.00) Amsterdam / Berlin". */
function displayed(id: string): Zone | undefined {
  const [label = '', sign, hours = 0, minutes = 0] =
    /^\(?(?:UTC|GMT)(?: ?([+-])(\d\d?)[:.]?(\d\d)?)?\)?/i.exec(id) ?? [];
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  const places = id
    .slice(label.length)
    .split(/[,/;:()]/)
    .map((place) => place.trim())
    .filter(Boolean);
  const names = places.flatMap((place) => [
    ...windowsNames(place),
    ...Intl.supportedValuesOf('timeZone').filter((name) => name.endsWith(`/${place.replaceAll(' ', '_')}`)),
  ]);
  const fits = (name: string): boolean =>
    [Date.UTC(2020, 0), Date.UTC(2020, 6)].some((at) => toWall(at, name) - at === offset);
  return known(label ? names.filter(fits) : names) ?? (label ? (wall): number => wall - offset : undefined);
}

const YEARS_DEFINED = 12;
export const compact = (wall: number): string =>
  new Date(wall).toISOString().slice(0, 19).replace(/[-:]/g, '');

/** A VTIMEZONE for an IANA zone, with its changes for some years from `since`. */
export function defineZone(name: string, since: number): Component {
  const offset = (at: number): number => toWall(at, name) - at;
  const text = (value: number): string => `${value < 0 ? '-' : '+'}${compact(Math.abs(value)).slice(9, 13)}`;
  const observance = (at: number, from: number, to: number): Component => ({
    name: to > from ? 'DAYLIGHT' : 'STANDARD',
    properties: [
      property('DTSTART', compact(at + from)),
      property('TZOFFSETFROM', text(from)),
      property('TZOFFSETTO', text(to)),
    ],
    children: [],
  });
  const first = (Math.floor(since / DAY) - 2) * DAY;
  const children = [observance(first, offset(first), offset(first))];
  for (let week = first; week < first + YEARS_DEFINED * 366 * DAY; week += 7 * DAY) {
    const [from, to] = [offset(week), offset(week + 7 * DAY)];
    if (from === to) continue;
    let at = week;
    for (const step of [DAY, HOUR, 15 * MINUTE]) while (offset(at + step) === from) at += step;
    children.push(observance(at + 15 * MINUTE, from, to));
  }
  return { name: 'VTIMEZONE', properties: [property('TZID', name)], children };
}
