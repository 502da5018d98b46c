// What a picture shows hanging in the water.
import { createRandom } from '../authoring/random.js';
import { times } from '../authoring/series.js';
import { add, distance } from '../authoring/vec.js';
import type { SceneCamera } from '../formats/scene.js';
import type { Spot } from '../proof/water/picture.js';
import type { Sight, Subject } from './frames.js';
import { placedPoint } from './poses.js';
import type { Ball } from './sight-lines.js';

const PLUME = 'ANCHOR_Plume';
/** The radius of a chimney's mouth, for the root of its height in metres. */
const MOUTH = 0.095;
/** Within this many metres each way. Those further off are too faint to see. */
const [MOTES, MOTE_REACH] = [3000, 8];

/** Times the radius of its mouth: the heights of the balls that stand for a plume. */
const BILLOWS = [2, 6, 10];

/** Each asset's main chimney smokes. */
const mouthsOf = ({ asset, placement }: Subject): Spot[] =>
  asset.model.markers
    .filter(({ name }) => name === PLUME)
    .map(({ translation }) => ({
      position: placedPoint(placement, translation),
      size: MOUTH * Math.sqrt(Math.abs(translation[1]) * placement.scale),
    }));

export const plumesOf = (sights: readonly Sight[], { position: eye }: SceneCamera): Spot[] =>
  sights
    .flatMap(({ subject }) => mouthsOf(subject))
    .sort((a, b) => distance(b.position, eye) - distance(a.position, eye));

/** Where its smoke hides what lies behind. */
export const smokeOver = (subject: Subject): Ball[] =>
  mouthsOf(subject).flatMap(({ position, size }) =>
    BILLOWS.map((height) => ({ centre: add(position, [0, height * size, 0]), radius: (3 + 0.4 * height) * size })),
  );

export function motesAround({ position, name }: SceneCamera): Spot[] {
  const stream = createRandom(0)(`motes ${name}`);
  const off = (): number => stream.between(-MOTE_REACH, MOTE_REACH);
  return times(MOTES, () => ({ position: add(position, [off(), off(), off()]), size: stream.between(0.4, 1.6) }));
}
