// A corridor that climbs: three bays, sheared to the slope of a flight of steps, between two short landings.

import {
  type Collider,
  clamp,
  collider,
  defineArchetype,
  type Placement,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { accent, FINISH_PARAMETERS, lit, MANUFACTURED, type Piece, pickFinish, steel, trim } from '../finish.js';
import { BOTH_SIDES, type HardKit, spaced } from '../forms.js';
import { boxIn, facetBox, tubeBoxes } from './colliders.js';
import { addFeet, addKeelBlocks, footBoxes, legsAt } from './feet.js';
import { addFlanges, fromBehind, hlodRings, lockLips } from './flange.js';
import { bothSidesOf, type Frame, frameAt, frameIn } from './frames.js';
import { SOCKET_GATES } from './gates.js';
import { pipe } from './hardware.js';
import { liningStrakes, sideStrake, straightHandrail } from './lining.js';
import { mould } from './moulding.js';
import { addMounts, hlodMounts, mountBoxes, mountSockets, STAND_PARAMETER } from './mounts.js';
import { addPanels, type Panelling, type Role } from './panels.js';
import { coarseRib, outerStrakes, type Span } from './plating.js';
import { hiddenParameter, portOn, socketsOf } from './ports.js';
import { graded, sparing } from './quality.js';
import {
  type AddPart,
  bore,
  CELL,
  DECK,
  END,
  FACET,
  HALF_WIDTH,
  OCCLUSION_REACH,
  onFacet,
  ring,
  skin,
  tube,
  WALL,
} from './section.js';
import { addBays, addRibs } from './shell.js';
import { moduleSurfaces, treaded } from './surfaces.js';

export const STAIR_RISE = 1.5;
/** From the middle to where the slope ends. */
const KNUCKLE = 1.5;
const SLOPE = STAIR_RISE / (2 * KNUCKLE);
const STEPS = 9;
const GOING = (2 * KNUCKLE) / STEPS;
const SHEET = 0.92;
const [BAYS, STATIONS] = [3, 4].map((count) => spaced(count, 1).map((z) => frameAt(z)));
/** Where the pedestal ends, inside the sloping keel. */
const PYLON = 1.16;

const liftAt = (z: number): number => SLOPE * clamp(z + KNUCKLE, 0, 2 * KNUCKLE);
const lifted = ([x, y, z]: Vec3): Vec3 => [x, y + liftAt(z), z];
const climbing = (shape: Piece): Piece =>
  shape.each((vertex) => {
    vertex.y += liftAt(vertex.z);
  });

const ONE: readonly Placement[] = [frameAt(0)];

/** Bends what is meant for a level corridor. Copies that the slope shears alike, or as mirror images, stay copies. */
const onSlope =
  (add: AddPart): AddPart =>
  (name, shape, { copies = ONE, mirror } = {}) => {
    const unmirrored = ({ position: [x, y, z], turn = 0, mirrored }: Placement): Frame =>
      mirrored ? { position: [-x, y, z], turn: -turn } : { position: [x, y, z], turn };
    const kindOf = ({ position: [x, , z], turn }: Frame): string =>
      [x + 0, (turn + 720) % 360, Math.abs(z) < KNUCKLE ? 0 : z].join();
    [...new Set(copies.map(unmirrored).map(kindOf))].forEach((kind, at) => {
      const alike = copies.filter((copy) => kindOf(unmirrored(copy)) === kind);
      const first = unmirrored(alike[0]);
      const from = first.position[2];
      add(`${name}-${at}`, climbing(shape.place(first)), {
        mirror,
        copies: alike.map(({ position: [, , z], mirrored }) => ({
          position: [0, liftAt(z) - liftAt(from), z - from],
          mirrored,
        })),
      });
    });
  };

/** Its ends are buried in the coves. A light lies under its nose. */
function step(kit: HardKit): Piece {
  const rise = SLOPE * GOING;
  const across = (z: number, y: number): Vec3[] =>
    BOTH_SIDES.map((side) => [-side * (0.74 + y - SLOPE * z), DECK + y, z]);
  const band = (...profile: number[]): Piece => mould(kit, profile, across, { round: 0.015 });
  if (kit.isFar) return band(0.02, -0.01, 0.01, rise, GOING + 0.02, rise);
  return kit.group(
    trim(band(0.03, -0.01, 0.03, rise - 0.07)),
    lit(band(0.03, rise - 0.07, 0.02, rise - 0.045)),
    trim(band(0.02, rise - 0.045, -0.01, rise - 0.04, -0.01, rise + 0.004, 0.06, rise + 0.004)),
    treaded(band(0.06, rise + 0.004, GOING + 0.04, rise + 0.004)),
  );
}

/** The outline at each end of the hull, and at each end of the slope. */
const ringsAlong = (outline: readonly Vec2[]): Vec3[][] =>
  [END - CELL / 2, -KNUCKLE, KNUCKLE, CELL / 2 - END].map((z) => ring(outline, z).map(lifted));

/** From below to the right of the upper rib. */
const strut = (kit: HardKit, foot: Vec3): Piece =>
  accent(
    kit.rod(
      foot,
      lifted(onFacet(FACET.lowerRight, 0.08, KNUCKLE, 0.3).position),
      0.1,
      kit.isFar ? 4 : graded(kit, 10, 16),
    ),
  );

const PRISM = [0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7].concat(
  times(4, (at) => [at, (at + 1) % 4, 4 + ((at + 1) % 4), at, 4 + ((at + 1) % 4), 4 + at]).flat(),
);

/** The ramp runs through the middle of each tread, and so starts half a step early. */
function stairColliders(): Collider[] {
  const [inner, outer] = [bore(0), skin(WALL)];
  const upper: Frame = { position: [0, STAIR_RISE, 0], turn: 0 };
  const slopes = Object.values(FACET).map((facet) => {
    const next = (facet + 1) % 8;
    const early = facet === FACET.keel ? GOING / 2 : 0;
    const corners = [inner[facet], outer[facet], outer[next], inner[next]];
    const points = BOTH_SIDES.flatMap((end) => ring(corners, end * KNUCKLE).map(lifted));
    return collider.convex(
      points.map((point) => vec.add(point, [0, 0, -early])),
      PRISM,
    );
  });
  return [
    ...tubeBoxes(frameAt(0), -CELL / 2, -KNUCKLE),
    ...slopes,
    facetBox(upper, FACET.keel, KNUCKLE - GOING / 2, KNUCKLE),
    ...tubeBoxes(upper, KNUCKLE, CELL / 2),
  ];
}

export const stair = defineArchetype({
  name: 'stair',
  description: 'A pressure corridor that climbs 1.5 m by a flight of steps',
  class: 'module',
  ...MANUFACTURED,
  gates: SOCKET_GATES,
  parameters: { hidden: hiddenParameter(['front', 'back']), stand: STAND_PARAMETER, ...FINISH_PARAMETERS },

  plan(values, random) {
    const [back, level] = (['back', 'front'] as const).map((side) => portOn(side, CELL / 2, 'passage', values.hidden));
    const ports = [back, { ...level, position: lifted(level.position) }];
    const roles = random('panels').pick<Role[]>([
      ['viewport', 'viewport', 'viewport'],
      ['viewport', 'plate', 'viewport'],
      ['plate', 'viewport', 'plate'],
    ]);
    const panels = BOTH_SIDES.flatMap((side) =>
      BAYS.map((bay, at) => ({ ...frameIn(bay, [side * HALF_WIDTH, 0, 0], side * 90), role: roles[at] })),
    );
    const mounts = values.stand === 'mounts' ? [frameAt(0)] : [];
    const legs = mounts.length ? [] : legsAt([frameAt(-KNUCKLE)]);
    const blocks = mounts.length ? [] : BOTH_SIDES.map((side) => frameIn(frameAt(KNUCKLE), [1.42 * side, 0, 0]));
    const trestles = blocks.map((block) => boxIn(block, [-0.15 * block.position[0], 1, 0], [0.6, 2, 0.3]));
    return {
      ...pickFinish(values, random),
      ports,
      mounts,
      legs,
      blocks,
      panelling: { panels, width: SHEET, window: 'tall', section: 0 } satisfies Panelling,
      sockets: { ...socketsOf(ports), ...mountSockets(mounts) },
      collision: {
        fit: 'none',
        shapes: [...stairColliders(), ...footBoxes(legs), ...trestles, ...mountBoxes(mounts, 0.9)],
      },
      pageSize: 1024,
      occlusionReach: OCCLUSION_REACH,
      facts: { rise: STAIR_RISE, steps: STEPS },
    } as const;
  },

  surfaces: (plan) => moduleSurfaces(plan),

  emit({ ports, mounts, legs, blocks, panelling }, whole) {
    const kit = sparing(whole, 0.7);
    const add: AddPart = kit.part.bind(kit);
    const bent = onSlope(add);
    addFlanges(kit, add, ports);
    addFeet(kit, add, legs, 'saddle');
    addKeelBlocks(kit, add, blocks);
    addMounts(kit, add, mounts, PYLON);
    add('struts', strut(kit, mounts.length ? [0.12, 0.25, 0.12] : [1.42, 0.28, KNUCKLE]), { mirror: ['x'] });
    add('steps', step(kit), {
      copies: times(STEPS, (at) => ({ position: lifted([0, 0, at * GOING - KNUCKLE]) })),
    });
    const main = [-1, -1, 1, 1].map((end, at) =>
      lifted(onFacet(FACET.upperRight, at % 3 ? 0.34 : WALL - 0.04, 1.15 * end, 0.8).position),
    );
    add('mains', steel(pipe(kit, main, 0.06)), { mirror: ['x'] });
    if (kit.isFar) {
      add('hull', kit.group(tube(kit, ringsAlong(skin(WALL))), tube(kit, ringsAlong(bore(0)).reverse())));
      bent('coarse-ribs', coarseRib(kit), { copies: STATIONS });
      return;
    }
    addRibs(kit, bent, 'box', STATIONS);
    addBays(kit, bent, SHEET, bothSidesOf(BAYS));
    addPanels(kit, bent, panelling);
    const span: Span = () => [0.04, CELL / 2 - END - KNUCKLE];
    const walls = [WALL, 0].map((out) => sideStrake(kit, out, span));
    add('landings', kit.group(...outerStrakes(kit, span), liningStrakes(kit, span), ...walls), {
      copies: bothSidesOf([frameAt(-KNUCKLE, 180), { position: [0, STAIR_RISE, KNUCKLE], turn: 0 }]),
    });
    if (kit.isNear) bent('handrails', straightHandrail(kit, 2.7), { mirror: ['x'] });
  },

  hlod({ ports, mounts }, kit) {
    const [start, middle] = [fromBehind(ports[0]), (outline: Vec2[]) => ringsAlong(outline).slice(1, -1)];
    const rings = [...start, ...middle(skin(WALL + 0.03)), ...hlodRings(ports[1]), ...middle(bore(0)).reverse()];
    return kit.group(lockLips(tube(kit, [...rings, start[0]]), ports), ...hlodMounts(kit, mounts, PYLON));
  },
});
