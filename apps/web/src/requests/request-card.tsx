import type { PendingRequest } from '@baton/runtime';
import { Check, Pencil } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import type { Answer } from '../api/shapes.js';
import { useDraft } from '../use-draft.js';
import { inWords } from '../wording.js';
import { EditForm } from './edit-form.js';
import { fieldText, type Typed } from './edited-args.js';

const HEADINGS = { confirmation: 'Needs your approval', choice: 'Your choice', clarification: 'A question' };

interface Props {
  readonly request: PendingRequest;
  readonly isBusy: boolean;
  onAnswer(this: void, answer: Answer): void;
}

export function RequestCard({ request, isBusy, onAnswer }: Props): ReactNode {
  const { id, agent, kind, question, args, options } = request;
  const [typed, setTyped] = useDraft<Typed>(`edit.${id}`);
  const [said = '', setSaid] = useDraft<string>(`answer.${id}`);
  const [lead, ...rest] = question.split('\n');
  const details = rest.join('\n').trim();
  const isApproval = kind === 'confirmation';
  const hasArgs = isApproval && Object.keys(args).length > 0;

  return (
    <fieldset
      className="request"
      disabled={isBusy}
      onClickCapture={ignoreRepeat}
      aria-label={`${HEADINGS[kind]}: ${lead}`}
    >
      <p className="eyebrow">
        {HEADINGS[kind]} · {inWords(agent)}
      </p>
      <p className="item-title">{lead}</p>
      {details && !typed && <p className="prose details">{details}</p>}
      {hasArgs && !typed && (
        <details className="small muted">
          <summary>Exactly what will run</summary>
          <dl className="pairs">
            {Object.entries(args).map(([name, value]) => (
              <div key={name}>
                <dt>{inWords(name)}</dt>
                <dd className="prose">{fieldText(value)}</dd>
              </div>
            ))}
          </dl>
        </details>
      )}
      {kind === 'clarification' && (
        <form className="actions" action={() => onAnswer(said)}>
          <input
            aria-label="Your answer"
            required
            value={said}
            onChange={({ target }) => setSaid(target.value)}
          />
          <button type="submit" className="button primary">
            Answer
          </button>
        </form>
      )}
      {typed ? (
        <EditForm
          args={args}
          typed={typed}
          onType={setTyped}
          onApprove={(changes) =>
            onAnswer(
              Object.keys(changes).length > 0
                ? { type: 'edit', edited_action: { args: changes } }
                : { type: 'approve' },
            )
          }
        />
      ) : (
        <div className="actions">
          {options.map(({ value, label }, at) => (
            <button
              key={value}
              type="button"
              className="button"
              onClick={() => onAnswer(optionText(options, at))}
            >
              {label}
            </button>
          ))}
          {isApproval && (
            <button type="button" className="button primary" onClick={() => onAnswer({ type: 'approve' })}>
              <Check /> Approve
            </button>
          )}
          {hasArgs && (
            <button type="button" className="button" onClick={() => setTyped({})}>
              <Pencil /> Edit
            </button>
          )}
          <button type="button" className="button quiet" onClick={() => onAnswer({ type: 'reject' })}>
            {isApproval ? 'Reject' : 'Never mind'}
          </button>
        </div>
      )}
    </fieldset>
  );
}

/** An option's label, or its number when another's reads the same. Its value could be taken for either. */
function optionText(options: PendingRequest['options'], at: number): string {
  const words = options.map(({ label }) => label.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  const isDistinct = words[at] && words.filter((other) => other === words[at]).length === 1;
  return (isDistinct && options[at]?.label) || String(at + 1);
}

/** The next request slides in where an answered one was, and must not get the second half of a double click. */
function ignoreRepeat(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}
