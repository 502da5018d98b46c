// Where the sun stands, so that a scene's largest things are not seen against it.
import { times } from '../authoring/series.js';
import { degrees, TAU } from '../geometry/scalar.js';
import { highest } from '../lane/statistics.js';
import { type Landmark, missOfLight } from './landmark-view.js';
import type { Route } from './route.js';

const AZIMUTHS = 36;

/** In degrees. It lights the station's front, and the side of each gate that a diver comes to, from as near to their best as it can. */
export function sunFor(landmarks: readonly Pick<Landmark, 'facing' | 'isGate' | 'pieces'>[], route: Route): number {
  const gates = landmarks.flatMap(({ isGate, facing = 0 }) => (isGate ? facing + Math.PI : []));
  const fronts = [landmarks.find(({ pieces }) => pieces.length > 1)?.facing ?? route.yawAt(0) + Math.PI, ...gates];
  const missOf = (azimuth: number): number =>
    Math.max(...fronts.map((front) => missOfLight(Math.cos(azimuth - front))));
  const azimuths = times(AZIMUTHS, (at) => (TAU * at) / AZIMUTHS);
  return degrees(highest(azimuths, (azimuth) => -missOf(azimuth)));
}
