// What each camera of a scene draws, and what that costs.
import { vec3 } from 'gl-matrix';
import type { SceneCamera, SceneManifest, ScenePlacement } from '../formats/scene.js';
import { radians } from '../geometry/scalar.js';
import type { Lane } from '../lane/budgets.js';
import { type Placed, type Totals, totalsOf } from '../lane/runtime.js';
import type { Vec3 } from '../model/model.js';
import { Lens } from '../proof/camera.js';
import { placedPoint } from './poses.js';
import type { Stock, Stocked } from './stock.js';

const [PICTURE_WIDTH, PICTURE_HEIGHT] = [1280, 720];

export type Viewing = Pick<SceneManifest, 'fieldOfView' | 'reach' | 'lodBias'>;

/** A placement with its asset, and the ball round its bounds. */
export interface Subject {
  readonly placement: ScenePlacement;
  readonly asset: Stocked;
  readonly centre: Vec3;
  readonly radius: number;
}

export interface Sight {
  readonly subject: Subject;
  readonly level: number;
  /** The square of its radius over its distance, which is about how much of the picture it takes. */
  readonly size: number;
  readonly isInView: boolean;
}

export const subjectsOf = (placements: readonly ScenePlacement[], stock: Stock): Subject[] =>
  placements.map((placement) => {
    const asset = stock.get(placement.asset) as Stocked;
    return { placement, asset, centre: placedPoint(placement, asset.centre), radius: placement.scale * asset.radius };
  });

export const lensOf = (camera: SceneCamera, { fieldOfView }: Pick<Viewing, 'fieldOfView'>): Lens =>
  new Lens({ ...camera, fieldOfView }, PICTURE_WIDTH, PICTURE_HEIGHT);

/** As the loaders choose on a first frame. One past the HLOD is culled. */
function levelAt(
  { asset: { manifest }, placement }: Subject,
  metres: number,
  { fieldOfView, lodBias }: Viewing,
): number {
  const lens = Math.tan(radians(manifest.lodFieldOfView) / 2) / Math.tan(radians(fieldOfView) / 2);
  const seeming = metres / (placement.scale * lens * lodBias);
  const level = manifest.levels.findIndex(({ distance, hysteresis }) => seeming < distance + hysteresis / 2);
  return level < 0 ? manifest.levels.length : level;
}

/** What a camera's frustum takes in, and whatever else lies within `around` metres and may cast a shadow into it. */
export function sightsFrom(camera: SceneCamera, subjects: readonly Subject[], viewing: Viewing, around = 0): Sight[] {
  const { right, up, back, focalLength, width, height } = lensOf(camera, viewing);
  const [across, down] = [width, height].map((side) => Math.atan(side / 2 / focalLength));
  const [acrossCos, acrossSin, downCos, downSin] = [across, down].flatMap((half) => [Math.cos(half), Math.sin(half)]);
  const offset = [0, 0, 0];
  const sights: Sight[] = [];
  for (const subject of subjects) {
    const { centre, radius } = subject;
    const ahead = -vec3.dot(vec3.sub(offset, centre, camera.position), back);
    const isInView =
      ahead - radius < viewing.reach &&
      ahead > -radius &&
      Math.abs(vec3.dot(offset, right)) * acrossCos - ahead * acrossSin < radius &&
      Math.abs(vec3.dot(offset, up)) * downCos - ahead * downSin < radius;
    const squared = vec3.dot(offset, offset);
    if (!isInView && !(around && squared < (around + radius) * (around + radius))) continue;
    const level = levelAt(subject, Math.sqrt(squared), viewing);
    const size = (radius * radius) / Math.max(squared, radius * radius);
    if (level < subject.asset.manifest.levels.length) sights.push({ subject, level, size, isInView });
  }
  return sights;
}

/** Every asset is in memory, whether it is seen or not. A scene's glass is blended, so nothing is drawn again for it. */
export function costOfFrame(sights: readonly Sight[], stock: Stock, { runtime }: Lane): Totals {
  const placed = new Map<Stocked, Placed & { instances: number[] }>();
  for (const asset of stock.values()) {
    const levels = asset.cost.levels.map((level) => ({ ...level, refracts: false }));
    placed.set(asset, { ...asset.cost, levels, instances: levels.map(() => 0) });
  }
  for (const { subject, level } of sights) (placed.get(subject.asset) as { instances: number[] }).instances[level]++;
  return totalsOf([...placed.values()], runtime.instancing);
}
