import { type Action, ask, type Block, defineAction, defineRequest } from '@baton/kit';
import { BatonError, defineState } from '@baton/state-contracts';
import { userFacts } from '@baton/state-contracts/supervisor';
import { z } from 'zod';
import { daysMeant, homeFrom, readWeather } from '../requests/read-weather.js';
import type { Day, WeatherSource } from '../sources/open-meteo.js';
import { citedAnswer } from './cited-answer.js';
import { WEATHER_EXAMPLES } from './weather-examples.js';

const NO_WEATHER =
  'I cannot get the weather, because no source of it is turned on. Set BATON_ONLINE=1 to use Open-Meteo.';
const FOLLOW_UP = /^(?:and|what about|how about)\b/i;

const where = defineRequest({ name: 'where', kind: 'clarification' });
const figure = z.number().nullable();
const input = z.object({
  place: z.string().optional().describe('A town, with its country after a comma if given'),
  when: z
    .string()
    .optional()
    .describe('today, tomorrow, a weekday, weekend, this week, next week or YYYY-MM-DD'),
});

export function weather(source: WeatherSource | undefined): Action {
  return defineAction({
    name: 'weather',
    description: 'Give the weather forecast for a place.',
    examples: WEATHER_EXAMPLES,
    input,
    output: citedAnswer.extend({
      place: z.string().optional(),
      days: z.array(
        z.object({
          date: z.string(),
          conditions: z.string(),
          low: figure,
          high: figure,
          rainChance: figure,
          wind: figure,
        }),
      ),
    }),
    state: defineState('research', { facts: userFacts }),
    requests: [where],
    read(text, { previous }) {
      if (previous?.action !== 'weather' || !FOLLOW_UP.test(text)) return readWeather(text);
      const { place, when } = readWeather(text.replace(FOLLOW_UP, 'in').replace(/^in (?=in |for )/, ''));
      return {
        place: place ?? input.parse(previous.data).place,
        when: when ?? input.parse(previous.input).when,
      };
    },
    claim: (text, { previous }) =>
      previous?.isLatest &&
      previous.action === 'weather' &&
      FOLLOW_UP.test(text) &&
      text.split(' ').length <= 5 &&
      !/\bmy\b/i.test(text)
        ? 0.9
        : 0,
    async run({ input: { place: named, when = '' }, state, signal }) {
      if (!source) return { answer: NO_WEATHER, citations: [], days: [] };
      const name =
        named ??
        homeFrom(state.facts) ??
        (await ask(where, { question: 'For which town?' })).replace(/^(?:in|for) /i, '');
      const place = await source.findPlace(name, signal);
      if (!place) {
        throw new BatonError('place_not_found', `${source.name} knows no place called "${name}".`, {
          hint: 'Give a town, with its country after a comma.',
        });
      }
      const forecast = await source.forecast(place, signal);
      const days = daysMeant(when.toLowerCase(), forecast.days);
      const now =
        days[0] === forecast.days[0] && forecast.now !== null ? ` It is ${forecast.now} °C now.` : '';
      const lines = days.length > 0 ? days.map(describe) : ['The forecast does not reach that day.'];
      const answer = [`The weather in ${place.name}, from ${source.name}.${now}`, ...lines].join('\n');
      return { answer, citations: [], place: name, days };
    },
    present: ({ answer }): Block[] => [{ type: 'text', text: answer }],
  });
}

function describe({ date, conditions, low, high, rainChance, wind }: Day): string {
  const day = new Date(date).toLocaleDateString('en-GB', {
    timeZone: 'UTC',
    weekday: 'long',
    day: 'numeric',
    month: 'long',
  });
  const figures = [
    low !== null && high !== null && `${low} to ${high} °C`,
    rainChance !== null && `${rainChance}% chance of rain or snow`,
    wind !== null && `wind up to ${wind} km/h`,
  ];
  return `${day}: ${[conditions, ...figures].filter(Boolean).join(', ')}.`;
}
