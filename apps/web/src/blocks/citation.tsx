import type { ReactNode } from 'react';
import type { BlockOf } from '../api/shapes.js';
import { Dialog } from '../shell/dialog.js';
import { WebLink } from './web-link.js';

type Cited = BlockOf<'citation'>;

export function Citation({
  block,
  onOpen,
}: {
  block: Cited;
  onOpen(this: void, block: Cited): void;
}): ReactNode {
  return (
    <button type="button" className="citation" aria-haspopup="dialog" onClick={() => onOpen(block)}>
      <span className="cite">{block.number}</span>
      <span className="clipped">
        <b>{block.source}</b> {block.place && <span className="muted">· {block.place}</span>}
      </span>
      <q>{block.quote}</q>
    </button>
  );
}

/** The text around a quote, with the quote marked. */
export function Passage({ block, onClose }: { block: Cited; onClose(this: void): void }): ReactNode {
  const { source, place, quote, passage = quote, url } = block;
  const at = passage.indexOf(quote);
  return (
    <Dialog title={source} onClose={onClose}>
      {place && <p className="eyebrow">{place}</p>}
      <blockquote className="passage prose" dir="auto">
        {at > 0 && passage.slice(0, at)}
        <mark>{quote}</mark>
        {at < 0 ? `\n\n${passage}` : passage.slice(at + quote.length)}
      </blockquote>
      {url && <WebLink url={url}>{url}</WebLink>}
    </Dialog>
  );
}
