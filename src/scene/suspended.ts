// What a picture shows hanging in the water.
import { createRandom } from '../authoring/random.js';
import { times } from '../authoring/series.js';
import { add, distance } from '../authoring/vec.js';
import type { SceneCamera } from '../formats/scene.js';
import type { Spot } from '../proof/water/picture.js';
import type { Sight } from './frames.js';
import { placedPoint } from './poses.js';

const PLUME = 'ANCHOR_Plume';
/** The radius of a chimney's mouth, for the root of its height in metres. */
const MOUTH = 0.075;
/** Within this many metres each way. Those further off are too faint to see. */
const [MOTES, MOTE_REACH] = [3000, 8];

/** Each asset's main chimney smokes. */
export function plumesOf(sights: readonly Sight[], { position: eye }: SceneCamera): Spot[] {
  const plumes = sights.flatMap(({ subject: { asset, placement } }) =>
    asset.model.markers
      .filter(({ name }) => name === PLUME)
      .map(({ translation }) => ({
        position: placedPoint(placement, translation),
        size: MOUTH * Math.sqrt(Math.abs(translation[1]) * placement.scale),
      })),
  );
  return plumes.sort((a, b) => distance(b.position, eye) - distance(a.position, eye));
}

export function motesAround({ position, name }: SceneCamera): Spot[] {
  const stream = createRandom(0)(`motes ${name}`);
  const off = (): number => stream.between(-MOTE_REACH, MOTE_REACH);
  return times(MOTES, () => ({ position: add(position, [off(), off(), off()]), size: stream.between(0.4, 1.6) }));
}
