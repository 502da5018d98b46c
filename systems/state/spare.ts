// The work that a bake hands to an idle core, where it has one. No byte depends on who does it.
import { Local } from '../../src/ecs/world.js';
import type { Pixels } from '../../src/formats/png.js';
import type { Image } from '../../src/model/model.js';
import type { Pictures } from '../../src/proof/proof.js';
import type { Saved } from '../../src/proof/saved.js';

export interface Spare {
  /** As a GLB holds them. */
  encode(maps: readonly Pixels[]): Promise<Uint8Array[]>;
  drawPlayerProofs(saved: Saved): Promise<Pictures>;
}

/** On the asset: the files of its maps, which are encoded while the gates judge it. */
export const Encoded = new Local<Promise<ReadonlyMap<Image, Uint8Array>>>('encoded');

/** The other thread needs its own copy, and larger maps would add too much to a bake's peak of memory. */
const MOST_TEXELS = 4096 * 4096;

export const mayHandOver = (maps: readonly Pixels[]): boolean =>
  maps.reduce((sum, { width, height }) => sum + width * height, 0) <= MOST_TEXELS;

/** A bake may fail before it awaits its share, and a rejection that nothing awaits would end the thread. */
export function awaitedLater<Result>(share: Promise<Result>): Promise<Result> {
  share.catch(() => undefined);
  return share;
}
