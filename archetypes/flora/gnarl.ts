// Knobs and kinks, as waves in space: limbs that are welded or buried in one another move together, at every level.
import { type Stream, TAU, times, type Vec3, type Vertex, vec } from '../../src/authoring/index.js';

export interface Wave {
  /** The way that it runs, times radians to a unit of length. */
  readonly rate: Vec3;
  readonly push: Vec3;
  readonly phase: number;
}

const WAVES = 7;

/** Each pushes mostly the way that it runs, which swells and pinches a limb more than it bends it. */
export const planGnarl = (wavelength: number, depth: number, stream: Stream): Wave[] =>
  times(WAVES, () => {
    const [way, scale] = [vec.unit(stream.jitter(1)), stream.between(0.75, 1.5)];
    return {
      rate: vec.scale(way, TAU / (wavelength * scale)),
      push: vec.scale(vec.unit(vec.add(way, stream.jitter(0.6))), depth * scale),
      phase: stream.between(0, TAU),
    };
  });

/** Moves a vertex, and tilts its normal to match. */
export function gnarl(vertex: Vertex, waves: readonly Wave[]): void {
  const { x, y, z, extra } = vertex;
  const nx = extra[0];
  const ny = extra[1];
  const nz = extra[2];
  for (const { rate, push, phase } of waves) {
    const angle = rate[0] * x + rate[1] * y + rate[2] * z + phase;
    const swing = Math.sin(angle);
    const tilt = Math.cos(angle) * (push[0] * nx + push[1] * ny + push[2] * nz);
    vertex.x += push[0] * swing;
    vertex.y += push[1] * swing;
    vertex.z += push[2] * swing;
    for (let k = 0; k < 3; k++) extra[k] -= rate[k] * tilt;
  }
}
