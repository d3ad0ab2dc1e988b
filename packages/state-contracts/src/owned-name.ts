import { BatonError } from './baton-error.js';

/** Names become channel names and storage keys. The dot keeps them apart from the graph's own channels. */
export function checkOwnedName(name: string): void {
  if (!/^[a-z][\w-]*(\.[\w-]+)+$/i.test(name)) {
    throw new BatonError('invalid_definition', `"${name}" is not a valid name.`, {
      hint: 'Name slices and collections "<owner>.<thing>", in letters, digits and dashes.',
    });
  }
}
