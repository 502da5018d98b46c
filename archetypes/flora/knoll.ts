// The old growth that plates stand out from: a knobbed heap with a shoulder under each hub.
import {
  hypot,
  type Kit,
  mix,
  noise,
  type Shape,
  smoothstep,
  TAU,
  type Vec3,
  type Vertex,
} from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';

/** Its foot is in the rock, or in the ground where there is none. */
const FOOT = 0.02;

export function knollShape(kit: Kit, organism: Organism, hubs: readonly Vec3[], seed: number): Shape {
  const summit = hubs.reduce((highest, hub) => (hub[1] > highest[1] ? hub : highest));
  const [columns, rows] = kit.byTier([5, 3], [10, 5], [kit.count(10, 18), kit.count(5, 9)], [56, 36]);
  const point = (vertex: Vertex): void => {
    const share = Math.max(0, vertex.row - 1) / (rows - 1);
    const [cosine, sine] = [Math.cos(-TAU * (vertex.s % 1)), Math.sin(-TAU * (vertex.s % 1))];
    const y = mix(FOOT, summit[1] - 0.004, Math.sin(share * 1.2) / Math.sin(1.2));
    const [axisX, axisZ] = [summit[0] * share, summit[2] * share];
    let radius = mix(0.15, 0.025, Math.sqrt(share));
    for (const [hubX, hubY, hubZ] of hubs) {
      const out = hypot(hubX - axisX, hubZ - axisZ) + 1e-6;
      const toward = smoothstep(0.1, 0.9, ((hubX - axisX) * cosine + (hubZ - axisZ) * sine) / out);
      radius = Math.max(radius, (out + 0.01) * toward * smoothstep(0.06, -0.01, y - hubY));
    }
    const knobs = noise(26 * radius * cosine, 26 * y, 26 * radius * sine, seed);
    radius = vertex.row && share < 1 ? radius + 0.014 * knobs : 0;
    vertex.moveTo([axisX + radius * cosine, y, axisZ + radius * sine]);
    vertex.u = vertex.s * 0.7;
    vertex.v = 0.1 + (vertex.row ? 1.3 * y : -0.1);
    const life = smoothstep(0.04, 0.1, y + 0.04 * knobs);
    setMasks(vertex, organism, { reach: y, growth: life * (0.25 + 0.3 * knobs), life, glow: 0 });
  };
  return kit.grid({ columns, rows, wrap: true, point });
}
