import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';
import { BatonError } from '@baton/state-contracts';

const PLAIN = 0;
const DEFLATED = 1;
const HEAD = 5;
const MAX_BYTES = 64 * 2 ** 20;

// Part of the stored format: rows cannot be inflated with any other dictionary.
const dictionary = Buffer.from(
  '"__interrupt__","__resume__","__pregel_tasks","~__pregel_pull, ","tool_call_id":"usage_metadata":' +
    '["Instance",1],[2,3],"HumanMessage","AIMessage",{"id":4,"content":5,"additional_kwargs":6,' +
    '"response_metadata":7,"tool_calls":8,"invalid_tool_calls":9},{},{},[],[]' +
    '{"v":1,"data":{"source":"input","step":{"source":"loop","step":,"parents":{}}],' +
    '{"v":4,"ts":"20","channel_versions":{"__start__":,"messages":,"branch:to:' +
    '},"versions_seen":{"__input__":{},"__start__":{"__start__":},"channel_values":{"messages":"^',
);

/** Text as a row's value: a method byte, a CRC-32 of the key and the rest, then the text, deflated if long. */
export function seal(key: string, text: string, deflateFrom = 320): Buffer {
  const size = Buffer.byteLength(text);
  if (size > MAX_BYTES) {
    throw new BatonError('too_large', `A value of ${size} bytes is over the limit of 64 MiB.`, {
      hint: 'Split it, or keep it in a file and store its name.',
    });
  }
  const deflated = size < deflateFrom ? undefined : deflate(text, size);
  const frame = Buffer.allocUnsafe(HEAD + (deflated?.length ?? size));
  if (deflated) deflated.copy(frame, HEAD);
  else frame.write(text, HEAD);
  frame[0] = deflated ? DEFLATED : PLAIN;
  frame.writeUInt32BE(checksum(key, frame), 1);
  return frame;
}

/** The text that was sealed under `key`, or undefined when the frame is damaged. */
export function unseal(key: string, frame: Buffer): string | undefined {
  if (frame.length < HEAD || frame.readUInt32BE(1) !== checksum(key, frame)) return undefined;
  if (frame[0] === PLAIN) return frame.toString('utf8', HEAD);
  const chunkSize = Math.min(frame.length * 4 + 64, 2 ** 20);
  return inflateRawSync(frame.subarray(HEAD), { dictionary, chunkSize }).toString();
}

function checksum(key: string, frame: Buffer): number {
  return crc32(frame.subarray(HEAD), crc32(key, frame[0]));
}

function deflate(text: string, size: number): Buffer {
  // For short texts, setting up zlib's full-sized tables costs more than the compression.
  const tuning = size < 2048 ? { windowBits: 12, memLevel: 4, chunkSize: 2048 } : { level: 1 };
  return deflateRawSync(text, { dictionary, ...tuning });
}
