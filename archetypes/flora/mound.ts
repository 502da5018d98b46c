// Crusts: low, lobed solids that sit in the ground.
import { type Kit, mix, noise, power, type Shape, smoothstep, TAU, type Vec3 } from '../../src/index.js';
import { withNormals } from './patch.js';

export interface Mound {
  readonly centre?: Vec3;
  readonly radius: number;
  readonly height: number;
  /** How far its outline swings, and how lumpy it is, as shares of the radius and the height. */
  readonly lobes: number;
  readonly crags: number;
  readonly seed: number;
  /** Living tissue, where it is not rock. */
  readonly alive?: boolean;
}

/** How far a mound reaches below its centre, as a share of its height. */
const BEDDING = 0.12;

/** `rows` run from the ground to the top; the flat bottom adds one. */
export function mound<Slot extends string>(kit: Kit<Slot>, form: Mound, sides: number, rows: number): Shape<Slot> {
  const { centre = [0, 0, 0], radius, height, lobes, crags, seed, alive } = form;
  // A mound of few sides is widened until it looks as large as a round one.
  const fullness = (Math.PI / (sides * Math.sin(Math.PI / sides))) * (rows < 3 ? 1.04 : 1);
  const wall = withNormals((vertex) => {
    const cosine = Math.cos(-TAU * (vertex.s + 0.25));
    const sine = Math.sin(-TAU * (vertex.s + 0.25));
    const arc = Math.min(1, vertex.t) * (TAU / 4);
    const out = vertex.t >= 1 ? 0 : power(Math.cos(arc), 0.8);
    const up = Math.sin(arc);
    const swing = noise(cosine * 1.5, sine * 1.5, 0.5, seed) + 0.45 * noise(cosine * 3.4, sine * 3.4, 0.5, seed);
    const lumps =
      noise(cosine * out * 2.4, up * 1.6, sine * out * 2.4, seed + 1) +
      0.5 * Math.abs(noise(cosine * out * 4.6, up * 3, sine * out * 4.6, seed + 2));
    const wide = fullness * radius * out * (1 + lobes * swing * out + 0.3 * crags * lumps);
    vertex.x = centre[0] + wide * cosine;
    vertex.y = centre[1] + height * mix(-BEDDING, 1 + crags * lumps * smoothstep(0, 0.5, out), up);
    vertex.z = centre[2] + wide * sine;
    // Seen from above and pressed flat, so that there is no pole.
    vertex.u = cosine * (wide + 0.7 * height * (1 - up));
    vertex.v = -sine * (wide + 0.7 * height * (1 - up));
    vertex.alpha = alive ? 1 : 0;
    vertex.growth = alive ? 0.75 * smoothstep(0.75, 0.1, up) : 0;
  });
  const bottom = kit.grid({
    columns: sides,
    rows: 1,
    wrap: true,
    point(vertex) {
      const onRim = vertex.t;
      vertex.t = 0;
      wall(vertex);
      if (!onRim) [vertex.x, vertex.z] = [centre[0], centre[2]];
      vertex.u = vertex.x - centre[0];
      vertex.v = vertex.z - centre[2];
      vertex.extra.fill(0);
    },
  });
  return kit.weld(kit.grid({ columns: sides, rows, wrap: true, point: wall }), bottom);
}
