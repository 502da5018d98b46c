// FlatBuffers readers check nothing, so each of our files ends with its length and a CRC-32.
// Browsers read manifests too, so nothing here comes from Node.
import { Builder, ByteBuffer, type IGeneratedObject, type IUnpackableObject } from 'flatbuffers';
import { InputError, newerFormat } from '../io/errors.js';

const TRAILER_BYTES = 8;
/** The least that a table in a list takes. */
const TABLE_BYTES = 8;

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_OF_BYTE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

export interface SealedFormat {
  /** As a message names it. */
  readonly name: string;
  readonly identifier: string;
  readonly version: number;
}

export function seal(root: { pack(builder: Builder): number }, { identifier }: SealedFormat): Uint8Array {
  const builder = new Builder(65536);
  builder.finish(root.pack(builder), identifier);
  const body = builder.asUint8Array();
  const file = new Uint8Array(body.length + TRAILER_BYTES);
  file.set(body);
  const trailer = new DataView(file.buffer, body.length);
  trailer.setUint32(0, body.length, true);
  trailer.setUint32(4, crc32(body), true);
  return file;
}

/** Equal strings are stored once, so a sound file can unpack to more than its size. */
const MAX_GROWTH = 4;

/** A checksum does not stop a file that was made wrong. This stops one from unpacking to any size that it claims. */
class BoundedBuffer extends ByteBuffer {
  private allowance: number;

  constructor(
    bytes: Uint8Array,
    private readonly refusal: () => Error,
  ) {
    super(bytes);
    this.allowance = bytes.length * MAX_GROWTH;
  }

  private spend(items: number): void {
    this.allowance -= items;
    if (items < 0 || items > this.capacity() || this.allowance < 0) throw this.refusal();
  }

  override __string(...[offset, encoding]: Parameters<ByteBuffer['__string']>): string | Uint8Array {
    this.spend(this.__vector_len(offset));
    return super.__string(offset, encoding);
  }

  override createScalarList<T>(itemAt: (index: number) => T | null, length: number): T[] {
    this.spend(length);
    return super.createScalarList(itemAt, length);
  }

  override createObjList<Table extends IUnpackableObject<Row>, Row extends IGeneratedObject>(
    itemAt: (index: number) => Table | null,
    length: number,
  ): Row[] {
    this.spend(length * TABLE_BYTES);
    return super.createObjList<Table, Row>(itemAt, length);
  }
}

/** Checks the file, and gives its root table. */
export function unseal<Root extends { formatVersion(): number }>(
  bytes: Uint8Array,
  path: string,
  format: SealedFormat,
  rootOf: (buffer: ByteBuffer) => Root,
): Root {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const refuse = (cause: string): InputError => new InputError(`${path}: ${cause}`);
  const length = bytes.length - TRAILER_BYTES;
  if (length < 8) throw refuse(`it is cut off: ${bytes.length} bytes are too few for a ${format.name}`);
  if (String.fromCharCode(...bytes.subarray(4, 8)) !== format.identifier)
    throw refuse(`it is not a meshkiln ${format.name}, or its header is damaged`);
  if (file.getUint32(length, true) !== length)
    throw refuse(`the ${format.name} is cut off or damaged: its length is wrong`);
  // A copy, because the reader's typed views must be aligned.
  const body = new Uint8Array(bytes.subarray(0, length));
  if (file.getUint32(length + 4, true) !== crc32(body))
    throw refuse(`the ${format.name} is damaged: its checksum is wrong`);
  const root = rootOf(new BoundedBuffer(body, () => refuse(`the ${format.name} is damaged: a list overruns the file`)));
  if (root.formatVersion() > format.version)
    throw refuse(newerFormat(format.name, root.formatVersion(), format.version));
  return root;
}

/** A generated table's fields as plain data, with strings as strings. */
export type Plain<Table> = {
  -readonly [Field in keyof Table as Field extends 'pack' ? never : Field]: PlainField<Table[Field]>;
};
type PlainField<T> = [T] extends [string | Uint8Array | null]
  ? string
  : [T] extends [(infer Item)[]]
    ? PlainField<Item>[]
    : [T] extends [number | boolean]
      ? T
      : Plain<NonNullable<T>>;

/** Plain rows as the generated class that packs them. */
export const tables = <Table extends object>(make: new () => Table, rows: readonly object[]): Table[] =>
  rows.map((row) => Object.assign(new make(), row));
