const ASKS_TIME =
  /^(?:(?:please|tell me|do you know) )*(?:what (?:time|day|date) (?:is it|it is|is(?= today))|(?:what(?: is|['’]?s) )?(?:the |today['’]?s )?(?:current |local )?(?:time|date))(?: right now| now| today)?(?: in (.+?))?(?: right now| now| today)?[?.]*$/i;

/** The date and time, here or in a city that has a time zone named after it. Undefined for any other message. */
export function tellTime(message: string, now: Date, ownZone: string): string | undefined {
  const [asked, place] = ASKS_TIME.exec(message.trim()) ?? [];
  if (!asked) return undefined;
  const city = `/${place?.toLowerCase().replaceAll(' ', '_')}`;
  const timeZone = place
    ? Intl.supportedValuesOf('timeZone').find((zone) => zone.toLowerCase().endsWith(city))
    : ownZone;
  if (!timeZone) return undefined;
  return `It is ${now.toLocaleString('en-GB', { timeZone, dateStyle: 'full', timeStyle: 'short' })} (${timeZone}).`;
}
