import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

/** Takes files that are dropped anywhere on the page. */
export function DropZone({ onFiles }: { onFiles(this: void, files: File[]): void }): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const leaving = new AbortController();
    let depth = 0;
    const on = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', act: (files: File[]) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          act([...event.dataTransfer.files]);
          setOver(depth > 0);
        },
        { signal: leaving.signal },
      );
    on('dragenter', () => depth++);
    on('dragleave', () => depth--);
    on('dragover', () => {});
    on('drop', (files) => {
      depth = 0;
      onFiles(files);
    });
    return () => leaving.abort();
  }, [onFiles]);
  return (
    isOver && (
      <div className="drop-zone empty">
        <Upload />
        <h2>Drop to import</h2>
      </div>
    )
  );
}
