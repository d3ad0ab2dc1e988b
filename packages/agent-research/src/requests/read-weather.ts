const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const WHEN = new RegExp(
  `\\b(?:(?:for|on|in|at|over|during) )?(?:the )?(day after tomorrow|tomorrow|today|tonight|(?:this |next |coming )?(?:weekend|week|${WEEKDAYS.join('|')})|next (?:few|\\w+) days|\\w+[ -]day forecast|(?:this )?(?:morning|afternoon|evening)|right now|now|moment)(?:['’]?s)?\\b`,
  'gi',
);
const NO_PLACE =
  /^(?:my|our|here|there|home|work|outside|town|an?|the (?:area|city|forecast)|me|rain|snow|celsius|fahrenheit|degrees|\d)\b/i;

/** The place and the days that a question about the weather names. */
export function readWeather(message: string): { place?: string; when?: string } {
  const text = message.slice(0, 300);
  const when =
    [...text.matchAll(WHEN)]
      .map((found) => found[1])
      .join(' ')
      .toLowerCase() || undefined;
  const rest = text.replace(WHEN, ' ').replace(/\b(?:like|please|be|going to|currently)\b|[?!]|\.$/gi, ' ');
  const [, ...phrases] = rest.replace(/\s+/g, ' ').split(/\b(?:in|for|at|near|around) /i);
  const leading =
    /^(?!(?:what|how|the|show|check|get|current|local|any|tell|give|is|will)\w*\b)([\p{L} ]+?) (?:weather|forecast)\b/iu.exec(
      rest.trim(),
    )?.[1];
  const place = [...phrases.reverse(), leading ?? '']
    .map((phrase) => phrase.replace(/[\s,]+$/, '').trim())
    .find((phrase) => phrase && !NO_PLACE.test(phrase) && !/weather|forecast/i.test(phrase));
  return { place, when };
}

/** Where the person last said that they live. */
export function homeFrom(facts: readonly string[]): string | undefined {
  const home =
    /\b(?:i(?: am|['’]m)? (?:now )?(?:live|living|based|located|stay|moved)(?: now)? (?:in|to|near)|my (?:home ?town|home|city|town|location) is(?: in)?) (.+?)(?: (?:with|and|since|now)\b.*)?[.!]?$/i;
  return facts.map((fact) => home.exec(fact)?.[1]).findLast(Boolean);
}

/** The days of a forecast that `when` means. The forecast starts today. */
export function daysMeant<D extends { date: string }>(when: string, days: readonly D[]): D[] {
  const weekday = ({ date }: D): number => new Date(date).getUTCDay();
  const monday = days.findIndex((day, at) => at > 0 && weekday(day) === 1);
  const from = /\bnext (?:week|\w+day\b)/.test(when) ? days.slice(monday) : days;
  const named = WEEKDAYS.findIndex((name) => when.includes(name));
  const dated = days.filter(({ date }) => when.includes(date));
  if (/\d{4}-\d\d-\d\d/.test(when)) return dated;
  if (when.includes('after tomorrow')) return days.slice(2, 3);
  if (when.includes('tomorrow')) return days.slice(when.includes('today') ? 0 : 1, 2);
  if (named >= 0) return from.filter((day) => weekday(day) === named).slice(0, 1);
  if (when.includes('weekend')) {
    return from
      .slice(0, from.findIndex((day) => weekday(day) === 0) + 1)
      .filter((day) => weekday(day) % 6 === 0);
  }
  return /week|days|day forecast/.test(when)
    ? from.slice(0, Number(/\d+/.exec(when)?.[0] ?? 7))
    : days.slice(0, 1);
}
