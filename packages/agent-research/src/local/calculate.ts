/** A sum in symbols, or a quantity to convert. Nothing else is ever handed to the evaluator. */
export type Sum = { expression: string } | { amount: number; from: string; to: string };

/** Everyday names for units that mathjs spells otherwise. */
const UNITS: readonly (readonly [RegExp, string])[] = [
  [/^(?:degrees? |°)?(?:c|cel[sc]ius|centigrade)$/, 'degC'],
  [/^(?:degrees? |°)?(?:f|fah?renh(?:ei|ie)t)$/, 'degF'],
  [/metre/, 'meter'],
  [/^pounds?$/, 'lb'],
  [/^(?:kilos?|kgs)$/, 'kg'],
  [/^kms$/, 'km'],
  [/^mls$/, 'ml'],
  [/litre/, 'liter'],
  [/^stones$/, 'stone'],
  [/^(?:fluid ounces?|fl oz)$/, 'floz'],
  [/^(?:mph|miles per hour)$/, 'mi/h'],
  [/^(?:kph|kmh|kilometers per hour)$/, 'km/h'],
  [/^tbsp$/, 'tablespoon'],
  [/^tsp$/, 'teaspoon'],
];

function unitOf(name: string): string {
  // In lower case "mb" would be a millibit.
  if (/^[kmgt]b$/.test(name)) return name === 'kb' ? 'kB' : name.toUpperCase();
  return UNITS.reduce((unit, [spoken, symbol]) => unit.replace(spoken, symbol), name);
}

const EVERYDAY_UNIT =
  /^(?:deg[CF]|(?:kilo|centi|milli)?(?:meter|gram|lit(?:er|re))|[kcm]?m|[km]?g|m?l|mile|yard|foot|feet|ft|inch(?:es)?|lb|ounce|oz|floz|stone|cup|pint|quart|gallon|tablespoon|teaspoon|acre|hectare|second|minute|hour|day|week|mi\/h|km\/h|[kMGT]B)s?$/;

/** Whether this is arithmetic or a conversion of measures. "180 pounds in kg" is one, and "180 pounds in euros" is not. */
export function isPlainSum(sum: Sum | undefined): boolean {
  if (!sum) return false;
  return 'expression' in sum || [sum.from, sum.to].every((name) => EVERYDAY_UNIT.test(unitOf(name)));
}

/** The sum with its result, or undefined when it is none that can be worked out, such as one between currencies. */
export async function calculate(sum: Sum): Promise<string | undefined> {
  const figure = (value: number, digits: number): string => String(Number(value.toPrecision(digits)));
  try {
    if ('amount' in sum) {
      const { unit } = await import('mathjs');
      const value = unit(sum.amount, unitOf(sum.from)).toNumber(unitOf(sum.to));
      return `${sum.amount} ${sum.from} = ${figure(Number(value.toFixed(12)), 7)} ${sum.to}`;
    }
    // The build without units loads in half the time.
    const { evaluate } = await import('mathjs/number');
    const value: unknown = evaluate(sum.expression);
    if (typeof value !== 'number' || !Number.isFinite(value))
      return `${sum.expression} has no finite real value.`;
    const shown = Number.isSafeInteger(value) ? String(value) : figure(value, 12);
    return `${sum.expression} ${Math.abs(value - Number(shown)) > Math.abs(value) * 1e-15 ? '≈' : '='} ${shown}`;
  } catch {
    return undefined;
  }
}
