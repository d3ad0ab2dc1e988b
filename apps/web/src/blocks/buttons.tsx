import { ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BlockOf } from '../api/shapes.js';
import type { Offer } from '../chat/offers.js';

/** Sends a message as the person. With `stays`, the page does not scroll to the reply. */
export type Say = (text: string, stays?: boolean) => void;

const VERDICTS = new Map([
  ['Like', ThumbsUp],
  ['Dislike', ThumbsDown],
]);

interface Props {
  readonly buttons: BlockOf<'text'>['buttons'];
  /** What they act on, for those who cannot see the row. */
  readonly subject?: string;
  readonly offer?: Offer;
  readonly onSay: Say;
}

export function Buttons({ buttons = [], subject, offer, onSay }: Props): ReactNode {
  if (buttons.length === 0) return null;
  const verdict = offer?.taken.findLast((said) =>
    buttons.some(({ label, message }) => message === said && VERDICTS.has(label)),
  );
  return (
    <div className="buttons">
      {buttons.map(({ label, message }) => {
        const Icon = VERDICTS.get(label);
        return (
          <button
            key={label + message}
            type="button"
            className={Icon ? 'icon-button' : 'button'}
            title={message}
            aria-label={subject && `${label}: ${subject}`}
            aria-pressed={Icon && message === verdict}
            disabled={offer?.isReplaced}
            onClick={() => onSay(message, Icon !== undefined)}
          >
            {Icon ? <Icon /> : label}
          </button>
        );
      })}
    </div>
  );
}
