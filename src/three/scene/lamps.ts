// The diver's lamp, and the glows that matter most to a camera, as the shader's list of lights.
import { type Frustum, MathUtils, type Matrix4, Sphere, Vector3 } from 'three';
import type { SceneManifest } from '../../formats/scene.js';

export const MOST_LAMPS = 33;
/** In the camera's space: to the right of the eye, and over it. */
const HELD = [0.75, 0.55, 0];
/** A glow is at its full when it is this many times as near as the first that is left out, so none comes on at once. */
const FULL_FROM = 1.25;

interface Glow {
  /** All that it lights. */
  readonly sphere: Sphere;
  readonly color: readonly number[];
  nearness: number;
}

const point = new Vector3();

export class Lamps {
  /** Two vectors for each: its place in the camera's space with its reach, and its colour. */
  readonly vectors = new Float32Array(8 * MOST_LAMPS);
  count = 0;
  private readonly glows: readonly Glow[];

  /** `matrices` has those of each asset's placements. */
  constructor(
    private readonly scene: Pick<SceneManifest, 'assets' | 'water'>,
    matrices: ReadonlyMap<string, readonly Matrix4[]>,
  ) {
    this.glows = scene.assets.flatMap(({ id, glowPosition, glowReach, glowColor: color }) =>
      (glowReach ? (matrices.get(id) ?? []) : []).map((matrix) => ({
        sphere: new Sphere(new Vector3(...glowPosition), glowReach).applyMatrix4(matrix),
        color,
        nearness: 0,
      })),
    );
  }

  private push(place: Vector3, reach: number, color: readonly number[], strength: number): void {
    const first = 8 * this.count++;
    place.toArray(this.vectors, first);
    this.vectors[first + 3] = reach;
    for (let k = 0; k < 3; k++) this.vectors[first + 4 + k] = color[k] * strength;
  }

  /** The eye and the frustum are in the scene's space. `lamp` and `glow` are factors on the two kinds of light. */
  choose(eye: Vector3, frustum: Frustum, toView: Matrix4, lamp: number, glow: number): void {
    const { water } = this.scene;
    const seen = this.glows.filter(({ sphere }) => frustum.intersectsSphere(sphere));
    for (const one of seen) one.nearness = one.sphere.radius / Math.sqrt(one.sphere.center.distanceToSquared(eye) + 1);
    seen.sort((a, b) => b.nearness - a.nearness);
    const least = seen[MOST_LAMPS - 1]?.nearness ?? 0;
    this.count = 0;
    this.push(point.fromArray(HELD), water.lampReach, water.lamp, lamp);
    for (const { sphere, color, nearness } of seen.slice(0, MOST_LAMPS - 1)) {
      const strength = glow * MathUtils.smoothstep(nearness, least, FULL_FROM * least);
      this.push(point.copy(sphere.center).applyMatrix4(toView), sphere.radius, color, strength);
    }
  }
}
