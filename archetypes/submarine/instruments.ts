// The cabin's instruments, which are the fleet's own: a pressure gauge and a sonar.
import { type Painter, TAU, type Vec2 } from '../../src/authoring/index.js';
import { dial } from '../hard-surface/faces/dial.js';
import { tube } from '../hard-surface/faces/pages.js';
import { brassLathe, type Piece, type SubmarineKit, sidesFor } from './forms.js';

/** Each face's middle along u, and its radius on the sheet. */
const FACES = { dial: [-0.15, 0.122], sonar: [0.15, 0.148] } as const satisfies Record<string, Vec2>;

export const instrumentFaces: Painter = {
  sparse: true,
  area: [-0.3, -0.15, 0.3, 0.15],
  pixels: [512, 256],
  paint(mark) {
    mark.c = 1;
    if (mark.u < 0) dial(mark.u - FACES.dial[0], mark.v, 1, mark);
    else tube(mark.u - FACES.sonar[0], mark.v, mark);
  },
};

/** A drum about +Y with a dial on top, whose noon is toward +Z; or with one on each end. */
export function gauge(kit: SubmarineKit, radius: number, twoFaced = false, shown: keyof typeof FACES = 'dial'): Piece {
  const [middle, reach] = FACES[shown];
  const sides = sidesFor(kit, Math.min(0.15, radius * 1.5));
  const face = kit
    .grid({
      columns: sides,
      rows: 1,
      wrap: true,
      point(vertex) {
        const [x, z] = [-Math.sin(vertex.s * TAU) * (1 - vertex.t), -Math.cos(vertex.s * TAU) * (1 - vertex.t)];
        vertex.moveTo([x * radius * 0.92, radius * 0.3, z * radius * 0.92]);
        [vertex.u, vertex.v] = [middle - x * reach, z * reach];
      },
    })
    .surface('gauge');
  const drum = brassLathe(
    kit,
    {
      y: [-0.26, -0.44, -0.25, 0.25, 0.44, 0.26].map((y) => y * radius),
      radius: [0.84, 0.98, 1.1, 1.1, 0.98, 0.84].map((r) => r * radius),
    },
    sides,
  );
  return kit.group(drum, face, ...(twoFaced ? [face.turn('z', 180)] : []));
}
