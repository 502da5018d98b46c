// The scenes of a folder, for the gallery.
import { decodeScene, sceneName } from '../formats/scene.js';
import { messageOf } from '../io/errors.js';
import { isFileIn, readIn, stampOf, statsOf } from './files.js';
import { hasLock } from './locks.js';
import type { SceneRow } from './protocol.js';

/** `known` is its last row, which is given back unless the manifest or the lock has changed. */
export function sceneRowOf(folder: string, id: string, known?: SceneRow): SceneRow {
  const name = `${sceneName(id)}/${sceneName(id)}.manifest`;
  const stats = statsOf(`${folder}/${name}`);
  const stamp = stats ? stampOf(stats) : '';
  const locked = hasLock(folder, sceneName(id)) || undefined;
  if (known?.stamp === stamp) return known.locked === locked ? known : { ...known, locked };
  try {
    const { size, biome, placements, files } = decodeScene(readIn(folder, name), name);
    const pictures = files.map(({ path }) => `${sceneName(id)}/${path}`).filter((path) => isFileIn(folder, path));
    // The first is often of the way out.
    return {
      id,
      stamp,
      locked,
      summary: { size, biome, placements: placements.length, picture: pictures[1] ?? pictures[0] },
    };
  } catch (error) {
    return { id, stamp, locked, damage: messageOf(error) };
  }
}
