import createDecoder from '@jsquash/webp/codec/dec/webp_dec.js';
import type { Pixels } from '../../formats/png.js';
import { instantiator } from './wasm.js';

interface Decoder {
  decode(bytes: Uint8Array): { data: Uint8ClampedArray; width: number; height: number } | null;
}

const instantiateWasm = instantiator('@jsquash/webp/codec/dec/webp_dec.wasm');

class Picture {
  constructor(
    readonly data: Uint8ClampedArray,
    readonly width: number,
    readonly height: number,
  ) {}
}

/** The library needs a global `ImageData`, and would leave one behind. No other code runs while ours is there. */
function withImageData<Result>(work: () => Result): Result {
  if ('ImageData' in globalThis) return work();
  Reflect.set(globalThis, 'ImageData', Picture);
  try {
    return work();
  } finally {
    Reflect.deleteProperty(globalThis, 'ImageData');
  }
}

/** Each picture has a decoder of its own, whose memory goes with it. */
export async function decodeWebp(bytes: Uint8Array): Promise<Pixels> {
  const create = createDecoder as unknown as (options: object) => Promise<Decoder>;
  const decoder = await withImageData(() => create({ instantiateWasm }));
  const picture = withImageData(() => decoder.decode(bytes));
  if (!picture) throw new Error('it is a WebP that is damaged, cut off or animated');
  return { width: picture.width, height: picture.height, channels: 4, pixels: new Uint8Array(picture.data) };
}
