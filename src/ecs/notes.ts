import type { AssetClass, SurfaceKind } from '../model/kinds.js';

/** What a dump needs and no column holds. */
export interface Notes {
  /** The recipe, as JSON. */
  readonly recipe?: string;
  /** By the clock, in milliseconds. */
  readonly started?: number;
  /** The user's files, as they were when they were read. */
  readonly sources?: readonly { path: string; bytes: number; sha256: string }[];
  readonly design?: {
    assetClass: AssetClass;
    surface: SurfaceKind;
    slots: { twoSided: boolean; glass: boolean }[];
  };
  readonly gates?: readonly { code: string; subject: string; figure: string; limit: number; message: string }[];
  readonly stack?: string;
}

export const NOTE_BYTES = 1048576;
const HEADER = 16;

/** Notes as JSON in shared memory. They have room of their own, so that a full store can still be reported. */
export class NoteBoard {
  private readonly length: Uint32Array;
  private readonly bytes: Buffer;
  private written: Notes = {};

  constructor(buffer: ArrayBufferLike, start: number) {
    this.length = new Uint32Array(buffer, start, 1);
    this.bytes = Buffer.from(buffer, start + HEADER, NOTE_BYTES - HEADER);
  }

  /** Notes that do not fit are dropped, and the earlier ones stay. */
  add(notes: Notes): void {
    const all = { ...this.written, ...notes };
    const text = JSON.stringify(all);
    if (Buffer.byteLength(text) > this.bytes.length) return;
    this.written = all;
    Atomics.store(this.length, 0, 0);
    Atomics.store(this.length, 0, this.bytes.write(text));
  }

  /** From any thread, once the worker has stopped. */
  read(): Notes {
    return JSON.parse(this.bytes.toString('utf8', 0, Atomics.load(this.length, 0)) || '{}');
  }

  /** Milliseconds since the asset began. For the worker. */
  get elapsed(): number {
    return Date.now() - (this.written.started ?? Date.now());
  }

  reset(): void {
    this.written = {};
    Atomics.store(this.length, 0, 0);
  }
}
