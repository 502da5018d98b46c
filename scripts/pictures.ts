import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encode } from 'jpeg-js';
import type { Pixels } from '../src/formats/png.js';

const JPEG_QUALITY = 82;

/** As `docs/pictures/NAME.jpg`. */
export function savePicture(name: string, { width, height, channels, pixels }: Pixels): void {
  const path = join('docs', 'pictures', `${name}.jpg`);
  const data = Uint8Array.from({ length: width * height * 4 }, (_, at) => pixels[(at >> 2) * channels + (at & 3)]);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, encode({ width, height, data }, JPEG_QUALITY).data);
}
