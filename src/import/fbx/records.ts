// An FBX file as its tree of records. The library trusts every length and line in a file, so they are checked first.
import { inflateSync } from 'node:zlib';
import { parseBinary, parseText } from 'fbx-parser';
import { messageOf, need } from '../../io/errors.js';
import { decodeText } from '../../io/text.js';

export interface FbxRecord {
  readonly name: string;
  props: unknown[];
  readonly nodes: FbxRecord[];
}

const MAGIC = 'Kaydara FBX Binary';
const FIRST_RECORD = 27;
const FIRST_VERSION = 7000;
const FIRST_64_BIT_VERSION = 7500;
const MAX_DEPTH = 32;
const MAX_NUMBERS = 100e6;
const MAX_TEXT_BYTES = 250e6;
const CUT_OFF = 'it is cut off';
const SCALAR_BYTES: Readonly<Record<string, number>> = { C: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
const ELEMENT_BYTES: Readonly<Record<string, number>> = { b: 1, i: 4, f: 4, d: 8, l: 8 };

export const damaged = (what: string): string => `it is a damaged FBX file: ${what}; export it again`;

export const childOf = ({ nodes }: FbxRecord, name: string): FbxRecord | undefined =>
  nodes.find((child) => child.name === name);

/** A binary file starts with `MAGIC`, and any other is taken for text. */
export function readRecords(bytes: Uint8Array): { top: FbxRecord; isText: boolean } {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isText = file.toString('latin1', 0, MAGIC.length) !== MAGIC;
  return { top: { name: '', props: [], nodes: isText ? textRecords(file) : binaryRecords(file) }, isText };
}

function checkVersion(version: number): void {
  need(version >= FIRST_VERSION, `it is FBX ${version / 1000}; export it as FBX 7, which is 2011 or later`);
}

function parsed(parse: () => FbxRecord[], mend: (record: FbxRecord) => void): FbxRecord[] {
  const visit = (record: FbxRecord): void => {
    mend(record);
    record.nodes.forEach(visit);
  };
  try {
    const records = parse();
    records.forEach(visit);
    return records;
  } catch (error) {
    throw new Error(damaged('a record in it cannot be read'), { cause: messageOf(error) });
  }
}

interface Span {
  readonly start: number;
  readonly end: number;
}

/** Walks every header. Gives where the embedded files lie. */
function checkBinary(file: Buffer, wordBytes: number): Span[] {
  const [packed, embedded]: [(Span & { bytes: number })[], Span[]] = [[], []];
  let [at, numbers] = [FIRST_RECORD, 0];
  const skip = (bytes: number): number => {
    at += bytes;
    need(at <= file.length, CUT_OFF);
    return at - bytes;
  };
  const integer = (bytes = 4): number =>
    bytes === 8 ? Number(file.readBigUInt64LE(skip(8))) : file.readUIntLE(skip(bytes), bytes);
  const property = (): void => {
    const type = String.fromCharCode(integer(1));
    if (type in SCALAR_BYTES || type === 'S' || type === 'R') return void skip(SCALAR_BYTES[type] ?? integer());
    need(type in ELEMENT_BYTES, damaged(`byte ${at - 1} is no type of value`));
    const [count, encoding, length] = [integer(), integer(), integer()];
    const bytes = count * ELEMENT_BYTES[type];
    need(encoding === 1 || length === bytes, damaged(`the array at byte ${at} is not of its stated length`));
    const start = skip(length);
    if (encoding === 1) packed.push({ start, end: at, bytes });
    numbers += count;
  };
  const record = (depth: number): boolean => {
    const [end, count] = [integer(wordBytes), integer(wordBytes), integer(wordBytes)];
    const name = file.toString('latin1', skip(integer(1)), at);
    if (end === 0) return false;
    need(end <= file.length, CUT_OFF);
    const start = at;
    for (let k = 0; k < count; k++) property();
    if (name === 'Content' && count === 1 && file[start] === 'R'.charCodeAt(0)) embedded.push({ start, end: at });
    while (at < end && depth < MAX_DEPTH && record(depth + 1));
    need(at === end, damaged(`the record before byte ${at} is not of its stated length`));
    return true;
  };
  while (record(0));
  need(numbers <= MAX_NUMBERS, `it holds more than ${MAX_NUMBERS / 1e6} million numbers, which is the limit`);
  for (const { start, end, bytes } of packed)
    need(unpacksTo(file.subarray(start, end), bytes), damaged(`the array at byte ${start} cannot be unpacked`));
  return embedded;
}

function unpacksTo(packed: Uint8Array, bytes: number): boolean {
  try {
    return inflateSync(packed, { maxOutputLength: bytes + 1 }).length === bytes;
  } catch {
    return false;
  }
}

function binaryRecords(file: Buffer): FbxRecord[] {
  need(file.length >= FIRST_RECORD, CUT_OFF);
  const version = file.readUInt32LE(FIRST_RECORD - 4);
  checkVersion(version);
  const embedded = checkBinary(file, version >= FIRST_64_BIT_VERSION ? 8 : 4);
  // The library would spend eight bytes on each byte of an embedded file. It is given a place in the list instead.
  const copy = Buffer.from(new Uint8Array(file).buffer);
  embedded.forEach(({ start, end }, place) => {
    copy.fill(0, start, end).write('I', start);
    copy.writeInt32LE(place, start + 1);
  });
  return parsed(
    () => parseBinary(new Uint8Array(copy.buffer)),
    (record) => {
      const span = record.name === 'Content' && embedded[record.props[0] as number];
      // It reads a string as one letter for each byte.
      record.props = span
        ? [file.subarray(span.start + 5, span.end)]
        : record.props.map((value) => (typeof value === 'string' ? Buffer.from(value, 'latin1').toString() : value));
    },
  );
}

/** Each record on one line, with no comma in a string, and no value that the library takes for a whole number wrongly. */
function plainText(text: string): string {
  let depth = 0;
  const tokens =
    /"[^"\n]*"|;.*|[{}]|1\.#\w+|\b(?:nan(?:\(\w*\))?|inf)\b|(?<![\w.])\d+(?=e[-+]?\d)|(?<=[:,] *)[a-z](?![\w:])/gi;
  const plain = text.replace(/\r\n?/g, '\n').replace(tokens, (token) => {
    if (token[0] === '"') return token.replaceAll('%', '%25').replaceAll(',', '%2C');
    if (token[0] === ';') return '';
    if (token === '{' || token === '}') {
      depth += token === '{' ? 1 : -1;
      need(depth >= 0 && depth < MAX_DEPTH, damaged('its braces do not pair'));
      return token === '{' ? '{\n' : '\n}\n';
    }
    if (/^\d+$/.test(token)) return `${token}.`;
    return token.length === 1 ? `"${token}"` : 'NaN.';
  });
  need(depth === 0, CUT_OFF);
  const lines = plain.split('\n').map((line) => line.trim());
  // The library skips a value that starts with a star.
  return `${lines.filter(Boolean).join('\n')}\n`.replace(/,\n(?!\})|\n,/g, ',').replace(/([:,])\n/g, '$1*\n');
}

function textRecords(file: Buffer): FbxRecord[] {
  need(file.length <= MAX_TEXT_BYTES, `it is FBX text of over ${MAX_TEXT_BYTES / 1e6} MB; export it as binary FBX`);
  const text = decodeText(file);
  const version = /FBXVersion: *(\d+)/.exec(text)?.[1];
  need(version, 'it is cut off, or is not FBX');
  checkVersion(Number(version));
  const plain = plainText(text);
  return parsed(
    () => parseText(plain),
    (record) => {
      record.props =
        record.name === 'Content'
          ? [Buffer.concat(record.props.map((piece) => Buffer.from(String(piece), 'base64')))]
          : record.props.map((value) =>
              typeof value === 'string' ? decodeURIComponent(value).replaceAll('&quot;', '"') : value,
            );
    },
  );
}
