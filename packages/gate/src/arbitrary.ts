import fc from 'fast-check';
import { branchesOf, type JsonSchema, resolve } from './json-schema.js';

const MAX_DEPTH = 6;

const dates = fc.date({ min: new Date('1970-01-01'), max: new Date('2100-01-01'), noInvalidDate: true });
const FORMATS: Readonly<Record<string, fc.Arbitrary<string>>> = {
  'date-time': dates.map((date) => date.toISOString()),
  date: dates.map((date) => date.toISOString().slice(0, 10)),
  email: fc.stringMatching(/^[a-z]{1,8}@[a-z]{1,8}\.org$/),
  uuid: fc.uuid({ version: 4 }),
  uri: fc.webUrl(),
};

/** Generates the values that a stored schema allows. Throws for a schema that it cannot make values of. */
export function arbitraryOf(root: JsonSchema): fc.Arbitrary<unknown> {
  function of(part: JsonSchema | boolean | undefined, depth: number): fc.Arbitrary<unknown> {
    const schema = resolve(part, root);
    if (depth > 4 * MAX_DEPTH) throw new Error('it never stops nesting');
    // The lock holds no code, so examples stand in for a refinement, a codec or a pattern that is hard to fill.
    if (schema.examples?.length && (schema['x-refinements'] || schema['x-parsed'] || schema.pattern))
      return fc.constantFrom(...schema.examples);
    const branches = branchesOf(schema, root);
    const flat = branches.filter(({ type }) => type !== 'object' && type !== 'array');
    return fc.oneof(
      ...(depth > MAX_DEPTH && flat.length > 0 ? flat : branches).map((branch) =>
        ofBranch(branch, depth + 1),
      ),
    );
  }

  function ofBranch(schema: JsonSchema, depth: number): fc.Arbitrary<unknown> {
    if (schema.allOf)
      return fc
        .tuple(...schema.allOf.map((side) => of(side, depth)))
        .map((sides) => Object.assign({}, ...sides));
    if (schema.enum || 'const' in schema) return fc.constantFrom(...(schema.enum ?? [schema.const]));
    if (schema.type === 'null') return fc.constant(null);
    if (schema.type === 'boolean') return fc.boolean();
    if (schema.type === 'string') return strings(schema);
    if (schema.type === 'integer' || schema.type === 'number') return numbers(schema);
    if (schema.type === 'array') return arrays(schema, depth);
    return schema.type === 'object' ? objects(schema, depth) : fc.jsonValue({ maxDepth: 2 });
  }

  function arrays(
    { prefixItems, items, minItems = 0, maxItems = Infinity }: JsonSchema,
    depth: number,
  ): fc.Arbitrary<unknown> {
    if (prefixItems) return fc.tuple(...prefixItems.map((item) => of(item, depth)));
    if (depth > MAX_DEPTH && minItems === 0) return fc.constant([]);
    return fc.array(of(items as JsonSchema, depth), {
      minLength: minItems,
      maxLength: Math.min(maxItems, minItems + 3),
    });
  }

  function objects(
    { properties = {}, required = [], additionalProperties, propertyNames }: JsonSchema,
    depth: number,
  ): fc.Arbitrary<unknown> {
    const names = [...new Set([...required, ...(depth > MAX_DEPTH ? [] : Object.keys(properties))])];
    const fields = Object.fromEntries(
      names.map((name) => [name, of(properties[name] ?? additionalProperties, depth)]),
    );
    const known = fc.record(fields, { requiredKeys: required, noNullPrototype: true });
    if (!additionalProperties || depth > MAX_DEPTH) return known;
    const keys = of(propertyNames ?? { type: 'string' }, depth)
      .map(String)
      .filter((key) => key !== '__proto__' && !(key in properties));
    const others = fc.dictionary(keys, of(additionalProperties, depth), {
      maxKeys: 3,
      noNullPrototype: true,
    });
    return fc.tuple(others, known).map((parts) => Object.assign({}, ...parts));
  }

  return of(root, 0);
}

function strings({ format = '', pattern, minLength = 0, maxLength }: JsonSchema): fc.Arbitrary<string> {
  const shaped = FORMATS[format] ?? (pattern ? fc.stringMatching(new RegExp(pattern)) : undefined);
  if (!shaped) return fc.string({ minLength, maxLength });
  const fits = ({ length }: string): boolean => length >= minLength && length <= (maxLength ?? Infinity);
  // A filter that nothing passes would never return.
  if (!fc.sample(shaped, { seed: 1, numRuns: 200 }).some(fits))
    throw new Error(`no text fits both ${pattern ?? format} and its length`);
  return shaped.filter(fits);
}

function numbers({
  type,
  minimum,
  maximum,
  exclusiveMinimum: above,
  exclusiveMaximum: below,
  multipleOf,
}: JsonSchema): fc.Arbitrary<number> {
  const [minExcluded, maxExcluded] = [typeof above === 'number', typeof below === 'number'];
  const min = minExcluded ? Number(above) : (minimum ?? Number.MIN_SAFE_INTEGER);
  const max = maxExcluded ? Number(below) : (maximum ?? Number.MAX_SAFE_INTEGER);
  const step = multipleOf ?? 1;
  const low = minExcluded ? Math.floor(min / step) + 1 : Math.ceil(min / step);
  const high = maxExcluded ? Math.ceil(max / step) - 1 : Math.floor(max / step);
  const whole =
    low <= high ? [fc.bigInt(BigInt(low), BigInt(high)).map((count) => Number(count) * step)] : [];
  const fractions =
    type === 'number' && !multipleOf ? [fc.double({ min, max, minExcluded, maxExcluded, noNaN: true })] : [];
  return fc.oneof(...whole, ...fractions);
}
