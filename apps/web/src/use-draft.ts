import { useState } from 'react';

/** State that survives a reload of this tab. Setting it to undefined forgets it. */
export function useDraft<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const name = `baton.draft.${key}`;
  const [draft, setDraft] = useState<T | undefined>(
    () => JSON.parse(sessionStorage.getItem(name) ?? 'null') ?? undefined,
  );
  const keep = (value: T | undefined): void => {
    setDraft(value);
    if (value === undefined) sessionStorage.removeItem(name);
    else sessionStorage.setItem(name, JSON.stringify(value));
  };
  return [draft, keep];
}
