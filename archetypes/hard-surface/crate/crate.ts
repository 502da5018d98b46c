// A pressure-rated container with a gasketed lid, which turns on its hinges and is pulled shut by draw latches.
import { anyOf, defineArchetype, type Vec3, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, fouled, MANUFACTURED, type Piece, pickFinish, seaSurfaces } from '../finish.js';
import { boxCollider } from '../forms.js';
import { CARGO } from '../labels.js';
import { engrave } from '../seams.js';
import { socketGates } from '../socket-gates.js';
import { socket } from '../sockets.js';
import { type Body, REPEATS, TIDE } from './body.js';
import { cargoBox } from './cargo.js';
import { transitCase } from './case.js';
import { closures, hingeOf, latchMarks } from './hardware.js';
import { pressurePod } from './pod.js';

const FORMS = { case: transitCase, cargo: cargoBox, pod: pressurePod };
const FORM_NAMES = ['case', 'cargo', 'pod'] as const;

export const crate = defineArchetype({
  name: 'crate',
  description: 'A pressure-rated transit case, cargo box or pod, with a hinged, latched lid',
  class: 'prop',
  ...MANUFACTURED,
  // Stacked crates have no seal between them, and so no lip.
  gates: socketGates(() => [], 3).filter(({ code }) => code === 'socket-overlap'),
  parameters: {
    length: { description: 'From end to end', unit: 'm', min: 0.6, max: 2, default: 1 },
    form: anyOf('With any, the seed picks', FORM_NAMES),
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const form = random('kind').choose(values.form, FORM_NAMES);
    // Below a metre the fittings shrink with the crate; above it they stay the size of a hand.
    const scale = Math.min(1, values.length);
    const at = (x: number, y: number, z: number): Vec3 => [x * scale, y * scale, z * scale];
    const body: Body = {
      ...FORMS[form].measure(Math.max(1, values.length), random('form')),
      ribbedWalls: random('walls').chance(0.5),
      ribbedLid: random('lid').chance(0.5),
      label: random('label').integer(0, CARGO.length - 1),
    };
    const { length, depth, height, joint, reach } = body;
    const [x, y, z] = FORMS[form].grip(body);
    const [type, span] = [`stack-${form}-${values.length}m`, form === 'pod' ? length - 0.14 : length];
    return {
      ...pickFinish(values, random),
      form,
      body,
      scale,
      pivots: { lid: { position: at(...hingeOf(body)), axis: [-1, 0, 0] } },
      anchors: {
        Open: { position: at(0, joint, reach), forward: vec.FRONT },
        Loot: { position: at(0, 0.6 * joint, 0) },
        Grip_left: { position: at(-x, y, z), forward: [-1, 0, 0] },
        Grip_right: { position: at(x, y, z), forward: vec.RIGHT },
      },
      sockets: {
        top: socket(type, at(0, height, 0), vec.UP, { up: vec.FRONT }),
        bottom: socket(type, [0, 0, 0], vec.DOWN, { up: vec.FRONT }),
      },
      collision: {
        fit: 'none',
        shapes: [
          boxCollider(at(0, joint / 2, 0), at(span, joint, depth)),
          { ...boxCollider(at(0, (joint + height) / 2, 0), at(span, height - joint, depth)), pivot: 'lid' },
        ],
      },
      occlusionReach: 0.15 * scale,
      facts: { form },
    };
  },

  surfaces: (plan) => seaSurfaces(plan),

  emit({ form, body, scale }, kit) {
    const { tub, lid, onTub, onLid, marks } = FORMS[form].build(kit, body);
    const finished = (piece: Piece): Piece => fouled(piece, TIDE).scale(scale);
    kit.part('tub', finished(tub), REPEATS.sides);
    kit.part('lid', finished(lid), { ...REPEATS.sides, parent: 'tub', pivot: 'lid' });
    for (const [parent, parts] of Object.entries({ tub: onTub, lid: onLid })) {
      for (const [name, [repeat, ...pieces]] of Object.entries(parts))
        kit.part(name, pieces.map(finished), { ...REPEATS[repeat], parent });
    }
    if (kit.isFar) return;
    const copies = body.latches.map((x) => ({ position: [x * scale, 0, 0] as const }));
    for (const [parent, parts] of Object.entries(closures(kit, body)))
      for (const [name, pieces] of Object.entries(parts)) kit.part(name, pieces.map(finished), { copies, parent });
    engrave(kit, 'marks', () => [...marks(), ...latchMarks(kit, body)].map(finished));
  },
});
