// A pressure-rated container with a gasketed lid, which turns on its hinges and is pulled shut by draw latches.
import { anyOf, defineArchetype, type Vec3, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, finishSurfaces, MANUFACTURED, pickFinish } from '../finish.js';
import { boxCollider } from '../forms.js';
import { CARGO } from '../labels.js';
import { socketGates } from '../socket-gates.js';
import { socket } from '../sockets.js';
import type { Body } from './body.js';
import { cargoBox } from './cargo.js';
import { transitCase } from './case.js';
import { closures, hingeOf } from './hardware.js';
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
      facts: { form },
    };
  },

  surfaces: (plan) => finishSurfaces(plan),

  emit({ form, body, scale }, kit) {
    const { tub, lid, onTub, onLid } = FORMS[form].build(kit, body);
    const hardware = kit.isFar ? undefined : closures(kit, body);
    kit.part('tub', tub.scale(scale));
    kit.part('lid', lid.scale(scale), { parent: 'tub', pivot: 'lid' });
    const carried = { tub: { ...onTub, ...hardware?.onTub }, lid: { ...onLid, ...hardware?.onLid } };
    for (const [parent, parts] of Object.entries(carried)) {
      for (const [name, pieces] of Object.entries(parts))
        if (pieces.length) kit.part(name, kit.group(...pieces).scale(scale), { parent });
    }
  },
});
