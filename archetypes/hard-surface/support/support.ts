// What holds a module off the sea bed: a jack-up leg or a braced tower, under a mount that others bolt to.
import {
  anyOf,
  type Collider,
  defineArchetype,
  rectangle,
  type Stream,
  times,
  vec,
} from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, fouled, MANUFACTURED, pickFinish, seaSurfaces } from '../finish.js';
import { boxCollider } from '../forms.js';
import { SECTIONS } from '../labels.js';
import { sidesOfLoop, socketGates } from '../socket-gates.js';
import { MOUNT, socket } from '../sockets.js';
import { FEET, type FootKind, footCollider, footShape } from './feet.js';
import { type Frame, polar, tideOf } from './frame.js';
import { addLeg, type Leg, legColliders, pumpPoint } from './leg.js';
import { MOUNT_THICKNESS, mount } from './mount.js';
import { addTruss, BRACINGS, boxPoint, type Truss, trussColliders } from './truss.js';

const KINDS = ['leg', 'truss'] as const;
type Shared = Omit<Frame, 'foot' | 'bearings' | 'spread'>;

/** The first two lie either side of the front. */
const bearingsOf = (count: number): number[] => times(count, (at) => ((at - 0.5) * 360) / count);

function planLeg(shared: Shared, kind: FootKind | undefined, form: Stream): Leg {
  const { height } = shared;
  const radius = form.between(0.19, 0.23) + 0.008 * height;
  const leg = { ...shared, kind: 'leg', radius, sleeve: form.between(0.6, 0.74), booted: form.chance(0.5) } as const;
  const outriggers = form.pick([0, 3, 4]);
  if (!kind) return { ...leg, bearings: [], spread: 0 };
  if (!outriggers)
    return {
      ...leg,
      bearings: [0],
      spread: 0,
      foot: { kind, radius: form.between(0.62, 0.7) + 0.025 * height, neck: radius + 0.04 },
    };
  const spread = form.between(0.7, 0.85) + 0.13 * height;
  return { ...leg, bearings: bearingsOf(outriggers), spread, foot: { kind, radius: 0.3 + 0.02 * height, neck: 0.13 } };
}

function planTruss(shared: Shared, kind: FootKind | undefined, form: Stream): Truss {
  const truss = { ...shared, kind: 'truss', bracing: form.pick(BRACINGS) } as const;
  if (!kind) return { ...truss, bearings: bearingsOf(4), spread: 0 };
  const foot = { kind, radius: 0.28 + 0.02 * shared.height, neck: 0.13 };
  return {
    ...truss,
    foot,
    bearings: bearingsOf(form.pick([3, 4, 4])),
    spread: form.between(0.4, 0.62) + 0.14 * shared.height,
  };
}

function collidersOf(design: Leg | Truss): Collider[] {
  const { height, foot, bearings, spread } = design;
  const mountAt = (face: number, inward: number): Collider[] => [
    boxCollider([0, face + (inward * MOUNT_THICKNESS) / 2, 0], [MOUNT.side, MOUNT_THICKNESS, MOUNT.side]),
    boxCollider([0, face + inward * 0.23, 0], [0.62, 0.26, 0.62]),
  ];
  return [
    ...mountAt(height, -1),
    ...(foot ? bearings.map((bearing) => footCollider(foot, polar(bearing, spread, 0), bearing)) : mountAt(0, 1)),
    ...(design.kind === 'leg' ? legColliders(design) : trussColliders(design)),
  ];
}

export const support = defineArchetype({
  name: 'support',
  description: 'A jack-up leg or a braced tower, which carries a module on a bolted mount',
  class: 'module',
  ...MANUFACTURED,
  gates: socketGates(() => sidesOfLoop(rectangle(MOUNT.side, MOUNT.side, MOUNT.corner))),
  parameters: {
    height: { description: "To the mount's face", unit: 'm', min: 2, max: 6, default: 3 },
    kind: anyOf('With any, the seed picks', KINDS),
    feet: anyOf('A mud mat, a bolted plate, a suction can, or a mount to stack it by', [...FEET, 'mount']),
    hidden: {
      description: 'Mounts that will be joined, and so need no gasket well',
      choices: ['none', 'top', 'bottom', 'both'],
      default: 'none',
    },
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const { height } = values;
    const shared = { ...pickFinish(values, random), height, sector: random('sector').integer(0, SECTIONS.length - 1) };
    const feet = values.feet === 'mount' ? undefined : random('feet').choose(values.feet, FEET);
    const design = (random('kind').choose(values.kind, KINDS) === 'leg' ? planLeg : planTruss)(
      shared,
      feet,
      random('form'),
    );
    const [top, bottom] = ['top', 'bottom'].map((end) => values.hidden === end || values.hidden === 'both');
    return {
      design,
      hidden: { top, bottom },
      // Both keyways are to the front.
      sockets: {
        top: socket(MOUNT.type, [0, height, 0], vec.UP, { up: vec.FRONT, hidden: top }),
        ...(!feet && { bottom: socket(MOUNT.type, [0, 0, 0], vec.DOWN, { up: vec.FRONT, hidden: bottom }) }),
      },
      anchors: {
        Repair: { position: design.kind === 'leg' ? pumpPoint(design) : boxPoint(design), forward: vec.FRONT },
        Weld: { position: [0, height - MOUNT_THICKNESS / 2, MOUNT.side / 2 + 0.02], forward: vec.FRONT },
      },
      collision: { fit: 'none', shapes: collidersOf(design) },
      occlusionReach: 0.25,
      facts: { kind: design.kind, feet: feet ?? 'mount' },
    };
  },

  surfaces: ({ design }) => seaSurfaces(design),

  emit({ design, hidden }, kit) {
    const { height, foot, bearings, spread } = design;
    if (design.kind === 'leg') addLeg(kit, design);
    else addTruss(kit, design);
    kit.part('mount', mount(kit, hidden.top).move(0, height, 0));
    if (foot)
      kit.part('feet', fouled(footShape(kit, foot), tideOf(design)), {
        copies: bearings.map((turn) => ({ position: polar(turn, spread, 0), turn })),
      });
    else kit.part('bottom-mount', mount(kit, hidden.bottom).mirror('y'));
  },
});
