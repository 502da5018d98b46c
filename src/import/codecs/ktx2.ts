// The largest level of a Basis Universal texture, by the transcoder that three.js ships.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';
import type { Pixels } from '../../formats/png.js';
import { need } from '../../io/errors.js';
import { instantiator } from './wasm.js';

interface Ktx2File {
  isValid(): boolean;
  startTranscoding(): number;
  getWidth(): number;
  getHeight(): number;
  transcodeImage(to: Uint8Array, level: 0, layer: 0, face: 0, format: number, flags: 0, red: -1, green: -1): number;
}

interface Transcoder {
  initializeBasis(): void;
  readonly KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

const RGBA32 = 13;
const DAMAGED = 'it is a KTX2 that is damaged or cut off';
/** Offsets in the header. Each level then has its start, its length, and its length when unpacked. */
const [FORMAT, WIDTH, HEIGHT, LAYERS, FACES, FIRST_LEVEL] = [12, 20, 24, 32, 36, 80];

const require = createRequire(import.meta.url);
const script = require.resolve('three-pinned/examples/jsm/libs/basis/basis_transcoder.js');
const instantiateWasm = instantiator(script.replace(/js$/, 'wasm'));
// It is a plain script in a package of modules, so it can be neither imported nor required.
const createTranscoder: (options: object) => Promise<Transcoder> = compileFunction(
  `${readFileSync(script, 'utf8')}\nreturn BASIS;`,
  ['require', '__dirname'],
)(require, dirname(script));

function checkHeader(file: Buffer): void {
  need(file.length >= FIRST_LEVEL + 24, DAMAGED);
  need(file.readUInt32LE(FORMAT) === 0, 'it is a KTX2 that holds neither ETC1S nor UASTC');
  need(file.readUInt32LE(LAYERS) <= 1 && file.readUInt32LE(FACES) === 1, 'it is a KTX2 that holds several pictures');
  const [start, length, unpacked] = [0, 8, 16].map((at) => Number(file.readBigUInt64LE(FIRST_LEVEL + at)));
  const blocks = Math.ceil(file.readUInt32LE(WIDTH) / 4) * Math.ceil(file.readUInt32LE(HEIGHT) / 4);
  need(start + length <= file.length && unpacked <= blocks * 16, DAMAGED);
}

/** Each picture has a transcoder of its own, whose memory goes with it. */
export async function decodeKtx2(bytes: Uint8Array): Promise<Pixels> {
  checkHeader(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const transcoder = await createTranscoder({ instantiateWasm, print: () => {}, printErr: () => {} });
  transcoder.initializeBasis();
  try {
    // It calls the constructor of what it is given, and that of a Buffer prints a warning.
    const file = new transcoder.KTX2File(new Uint8Array(bytes));
    need(file.isValid() && file.startTranscoding(), DAMAGED);
    const [width, height] = [file.getWidth(), file.getHeight()];
    const pixels = new Uint8Array(width * height * 4);
    need(file.transcodeImage(pixels, 0, 0, 0, RGBA32, 0, -1, -1), DAMAGED);
    return { width, height, channels: 4, pixels };
  } catch (error) {
    throw new Error(DAMAGED, { cause: error });
  }
}
