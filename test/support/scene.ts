// A scene that is written by hand, over packages that a test has already.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeScene } from '../../src/formats/scene.js';
import { hashFile } from '../../src/io/hashes.js';
import { waterOf } from '../../src/scene/water.js';

export const placed = (asset, position, scale = 1) => ({ asset, position, rotation: [0, 0, 0, 1], scale });

/** Its route runs 6 m along -Z from the origin. `assets` has, by id, what differs from a solid that does not glow. */
export const sceneOf = (placements, assets = {}) => ({
  ...{
    formatVersion: 1,
    id: 'pool_1',
    engineVersion: '',
    recipeSha256: '',
    seed: 1,
    quality: 1,
    size: 32,
    biome: 'shallow',
  },
  ...{ fieldOfView: 60, reach: 40, lane: 'compact', lodBias: 0.6, thinned: 0, warnings: [], files: [], views: [] },
  assets: [...new Set(placements.map(({ asset }) => asset))].map((id) => ({
    ...{ id, sha256: '', role: 'solid', glowPosition: [], glowColor: [], glowReach: 0 },
    ...assets[id],
  })),
  placements,
  route: [0, -3, -6].map((z) => ({ name: '', position: [0, 0, z], target: [0, 0, z - 8] })),
  water: waterOf('shallow', 30, 0),
});

/** Beside its packages. Gives its folder. */
export function saveScene(out, scene) {
  const folder = join(out, `SCN_${scene.id}`);
  const assets = scene.assets.map((asset) => ({
    ...asset,
    sha256: hashFile(join(out, `GEN_${asset.id}/GEN_${asset.id}.manifest`)).sha256,
  }));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `SCN_${scene.id}.manifest`), encodeScene({ ...scene, assets }));
  return folder;
}
