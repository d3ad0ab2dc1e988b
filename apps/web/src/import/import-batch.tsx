import type { ImportResult } from '@baton/runtime';
import { BatonError } from '@baton/state-contracts';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { post } from '../api/request.js';
import type { Agent } from '../api/shapes.js';
import { Problem } from '../shell/problem.js';
import { counted, inWords } from '../wording.js';
import type { Batch } from './batches.js';

const MAX_SKIPPED_SHOWN = 200;

/** Sends files to one agent. When their kind does not say which, the person does: nothing is guessed. */
export function ImportBatch({ batch, agents }: { batch: Batch; agents: readonly Agent[] }): ReactNode {
  const { files, readers } = batch;
  const [name, setName] = useState(readers.length === 1 ? readers[0]?.name : '');
  const importer = agents.find((agent) => agent.name === name)?.importer;
  const options = Object.entries(importer?.options ?? {});
  const upload = useMutation({
    async mutationFn(fields: FormData) {
      const form = new FormData();
      for (const [option, value] of fields) if (value) form.append(option, value);
      for (const file of files) form.append('file', await readable(file, importer?.maxBytes ?? 0));
      return post<ImportResult>(`/baton/agents/${name}/import`, form);
    },
  });
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    upload.mutate(new FormData(event.currentTarget));
  }

  return (
    <form className="card batch stack" onSubmit={submit}>
      <p className="item-title">
        {files.length > 3 ? counted(files.length, 'file') : files.map((file) => file.name).join(', ')}
      </p>
      <div className="actions">
        <select aria-label="Agent" required value={name} onChange={({ target }) => setName(target.value)}>
          <option value="">Choose who reads this</option>
          {(readers.length > 0 ? readers : agents).map((agent) => (
            <option key={agent.name} value={agent.name}>
              {inWords(agent.name)}
            </option>
          ))}
        </select>
        <button type="submit" className="button primary" disabled={upload.isPending}>
          {upload.isPending ? 'Importing…' : 'Import'}
        </button>
      </div>
      {importer && <p className="muted small">{importer.description}</p>}
      {options.length > 0 && (
        <details key={name}>
          <summary>Options</summary>
          {options.map(([option, description]) => (
            <label key={option} className="field">
              {inWords(option)}: {description}
              <input name={option} />
            </label>
          ))}
        </details>
      )}
      <Problem error={upload.error} />
      {upload.data && <Report result={upload.data} />}
    </form>
  );
}

function Report({ result: { imported, duplicates, skipped, notes } }: { result: ImportResult }): ReactNode {
  const reasons = skipped
    .slice(0, MAX_SKIPPED_SHOWN)
    .map(({ file, line, reason }) => `${file}${line === null ? '' : `, line ${line}`}: ${reason}`);
  return (
    <div className="outcome prose" data-partial={skipped.length > 0} role="status">
      <p>
        <b>{`Imported ${imported}, ${counted(duplicates, 'duplicate')}, ${skipped.length} skipped.`}</b>
        {[...notes, ...reasons].map((line) => `\n${line}`)}
      </p>
    </div>
  );
}

/** Says what is wrong with a file before an upload would fail with no reason. */
async function readable(file: File, maxBytes: number): Promise<File> {
  if (file.size > maxBytes)
    throw new BatonError('too_large', `${file.name} is over ${Math.round(maxBytes / 2 ** 20)} MB.`, {
      hint: 'Split it, and import the parts.',
    });
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new BatonError('invalid_input', `${file.name} cannot be read.`, {
        hint: 'If it is a folder, drop the files that are in it.',
      });
    });
  return file;
}
