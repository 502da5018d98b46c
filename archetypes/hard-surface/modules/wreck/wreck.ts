// A module that one event has broken, lying tilted in the silt. It is planned upright, and bedded last.
import { quat, vec3 } from 'gl-matrix';
import {
  anyOf,
  type Collider,
  defineArchetype,
  noise,
  type Placement,
  type Quat,
  radians,
  type Stream,
  times,
  type Vec3,
  vec,
} from '../../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, type Piece, pickFinish } from '../../finish.js';
import { boxCollider, capsuleCollider } from '../../forms.js';
import { facetBox, KEEL } from '../colliders.js';
import { addFeet } from '../feet.js';
import { bothSidesOf, frameAt, pointIn } from '../frames.js';
import { affords, FIRST_EXTRAS, sparing } from '../quality.js';
import { type AddPart, AXIS, DECK, END, FACET, FLOOR, OCCLUSION_REACH, onFacet, WALL } from '../section.js';
import { bayMiddle, type Damage, EVENTS, PITCH, planDamage, plateAt, strain, strained } from './damage.js';
import { SPONGES, wreckSurfaces } from './decay.js';
import { addGrowth, planGrowth } from './growth.js';
import { drift } from './life.js';
import { addRemnant, MODULES, planRemnant, remnantBoxes, remnantSeats } from './remnant.js';
import { cables, deckPlate, deckSeats, main, RIB, ribMarks, ribs, stringers } from './skeleton.js';
import { addCalmPlates, plateRivets, plates, scrap } from './skin.js';

/** How far the lower end of the keel lies under the ground, and how far a leg may before it is left out. */
const [SUNK, BURIED] = [0.3, 0.66];

/** From the upright hull to the ground. The placement and the rotation say the same. */
interface Bed extends Required<Omit<Placement, 'scale' | 'mirrored'>> {
  readonly rotation: Quat;
}

const bedded = ({ position, rotation }: Pick<Bed, 'position' | 'rotation'>, point: Vec3): Vec3 =>
  vec.add(vec.applyQuat(point, rotation), position);

/** Its broken side is turned to the front, and its middle lies over the origin. */
function planBed(front: number, rear: number, stream: Stream): Bed {
  const turn = -stream.between(17, 27) - (front > 1 ? 10 : 0);
  const [roll, pitch] = [stream.pick([-1, -1, 1]) * stream.between(9, 16), stream.between(1.5, 3.2)].map(radians);
  const lean = vec3.rotateY(
    [0, 0, 0],
    vec3.normalize([0, 0, 0], [-Math.tan(roll), 1, Math.tan(pitch)]),
    [0, 0, 0],
    radians(turn),
  );
  const turned = quat.rotateZ([0, 0, 0, 1], [0, 0, 0, 1], Math.atan2(-lean[0], lean[1]));
  const [x, y, z, w] = quat.rotateY(turned, quat.rotateX(turned, turned, Math.asin(lean[2])), radians(turn));
  const tilted = { position: [0, 0, 0], rotation: [x, y, z, w] } as const;
  const [middleX, , middleZ] = bedded(tilted, [0, AXIS, (front + rear) / 2]);
  const keel = Math.min(...[front, rear].map((end) => bedded(tilted, [0, KEEL, end])[1]));
  return {
    position: [-middleX, -SUNK - keel, -middleZ],
    normal: [lean[0], lean[1], lean[2]],
    turn,
    rotation: tilted.rotation,
  };
}

/** A box for each run of plates that lie in line, and a capsule along each stretch of bared rib. */
function brokenColliders(damage: Damage, front: number): Collider[] {
  const moved = (facet: number, bay: number): Vec3 => {
    const { position } = onFacet(facet, WALL / 2, bayMiddle(bay));
    return vec.sub(strained(damage, position), position);
  };
  const stands = (bay: number, facet: number): boolean => (plateAt(damage, bay, facet)?.state ?? 'gone') !== 'gone';
  const follows = (bay: number, facet: number): boolean =>
    stands(bay - 1, facet) &&
    stands(bay, facet) &&
    vec.length(moved(facet, bay)) < 0.2 &&
    vec.length(moved(facet, bay - 1)) < 0.2;
  const boxes = damage.plates
    .filter(({ bay, facet }) => stands(bay, facet) && !follows(bay, facet))
    .map(({ bay, facet }) => {
      let last = bay;
      while (follows(last + 1, facet)) last++;
      return facetBox({ position: moved(facet, bay), turn: 0 }, facet, -(last + 1) * PITCH, bay ? -bay * PITCH : front);
    });
  const bared = damage.gaps.flatMap((gap, bay) =>
    times(7, (facet) => facet)
      .filter((facet) => !gap.includes(facet) && !stands(bay, facet) && !stands(bay + 1, facet))
      .map((facet) => {
        const [from, to] = [0, 1].map((along) =>
          strained(damage, onFacet(facet, RIB.out, -(bay + 1) * PITCH, along).position),
        );
        return capsuleCollider(from, to, RIB.width);
      }),
  );
  return [...boxes, ...bared];
}

function carried(bed: Bed, collider: Collider, forward = 0): Collider {
  const [x, y, z, w] = quat.multiply([0, 0, 0, 1], bed.rotation, collider.rotation);
  return {
    ...collider,
    translation: bedded(bed, pointIn(frameAt(forward), collider.translation)),
    rotation: [x, y, z, w],
  };
}

/** Weed and barnacles climb from the ground as the wreck ages. */
const encrusted = (shape: Piece, age: number): Piece =>
  shape.each((vertex) => {
    const line = 0.6 + 1.5 * age + 0.9 * noise(vertex.x * 0.7, vertex.y * 0.7, vertex.z * 0.7);
    vertex.growth = Math.min(1.2, 1 - vertex.y / line);
  });

/** A bank beside the hull, and one within it. */
const [BANK, FILL]: Vec3[] = [
  [2.05, 0.42, 2.7],
  [1.15, 0.26, 1.5],
];

export const wreck = defineArchetype({
  name: 'wreck',
  description: 'A module burst, crushed or sheared, and left on the sea floor',
  class: 'wreck',
  ...MANUFACTURED,
  parameters: {
    module: anyOf('What it was', MODULES),
    event: anyOf('What broke it', EVENTS),
    age: { description: 'From just sunk to overgrown', min: 0, max: 1, default: 0.6 },
    ground: {
      description: 'Whether banks of silt, scraps and growth lie round it. Without them it can be tilted',
      choices: ['silted', 'none'],
      default: 'silted',
    },
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const { age } = values;
    const isSilted = values.ground === 'silted';
    const module = random('module').choose(values.module, ['corridor', 'corridor', 'pressure-door', ...MODULES]);
    const event = random('event').choose(values.event, EVENTS);
    const remnant = planRemnant(module, random);
    const isShort = remnant.middle > 0;
    // A door takes the triangles of a bay.
    const bays = isShort ? 3 : remnant.door || event !== 'blast' ? 5 : 6;
    const damage = planDamage(event, bays, isShort ? 0 : 1, random);
    const rear = -damage.bays * PITCH;
    const bed = planBed(remnant.reach, rear, random('bed'));
    const onGround = (point: Vec3): Vec3 => {
      const [x, , z] = bedded(bed, point);
      return [x, 0, z];
    };
    const heading = (way: Vec3): Vec3 => bedded({ ...bed, position: [0, 0, 0] }, way);
    const litter = random('scraps');
    // The first lends its paint to the rest, so it lies clear of the hull's shade.
    const banks = times(isSilted ? Math.ceil((remnant.reach - rear) / 1.25) : 0, (at) => ({
      position: onGround(
        at ? [at % 3 ? litter.between(0.95, 1.15) : -1, 0.5, rear - 0.9 + 1.4 * at] : [-2.3, 0.5, rear + 1.2],
      ),
      turn: bed.turn + 180 * (at >> 1) + litter.between(-14, 14),
      scale: litter.between(0.9, 1.1),
    }));
    const shapes = [
      ...remnantBoxes(remnant).map((box) => carried(bed, box, remnant.middle)),
      ...brokenColliders(damage, isShort ? 0 : END).map((shape) => carried(bed, shape)),
      ...banks
        .slice(0, 3)
        .map(({ position, turn }) => boxCollider(position, [0.75 * BANK[0], 0.3, 0.8 * BANK[2]], turn)),
    ];
    return {
      ...pickFinish(values, random),
      age,
      remnant,
      damage,
      bed,
      legs: remnant.legs.filter(
        (leg) => bedded(bed, pointIn(frameAt(remnant.middle), pointIn(leg, [1.8, 0, 0])))[1] > -BURIED,
      ),
      sponge: random('sponge').pick(SPONGES),
      ...planGrowth(damage, remnantSeats(remnant), { age, isSilted }, random, (point) => bedded(bed, point)),
      banks,
      scraps: times(isSilted ? 2 : 0, (at) => ({
        position: onGround([litter.between(2.1, 2.4), 0.5, rear * (0.42 + 0.42 * at)]),
        turn: litter.between(0, 360),
        scale: 1 - 0.25 * at,
      })),
      anchors: {
        Loot: { position: bedded(bed, [0, FLOOR, -PITCH]), forward: heading(vec.UP) },
        Cut: {
          position: bedded(bed, onFacet(FACET.lowerRight, WALL, bayMiddle(0), 0.9).position),
          forward: heading(vec.RIGHT),
        },
        Scan: { position: bedded(bed, [0, AXIS, remnant.reach]), forward: heading(vec.FRONT) },
      },
      collision: { fit: 'none', shapes },
      occlusionReach: 1.5 * OCCLUSION_REACH,
      facts: { module, event },
    } as const;
  },

  surfaces: (plan) => wreckSurfaces(plan),

  emit({ age, remnant, damage, bed, legs, ...plan }, whole) {
    // A crossing, a drum or a door leaves fewer triangles for quality to spend.
    const kit = sparing(whole, remnant.middle ? 0.22 : remnant.door || damage.bays > 5 ? 0.25 : 0.48);
    const onBed =
      (within: Placement): AddPart =>
      (name, shape, { copies } = {}) =>
        kit.part(name, shape, { copies, within });
    const [add, addWhole] = [onBed(bed), onBed({ ...bed, position: bedded(bed, [0, 0, remnant.middle]) })];
    const addBent = (name: string, pieces: readonly Piece[]): void => {
      if (pieces.length) kit.part(name, encrusted(kit.group(...pieces).place(bed), age));
    };
    const bent = (pieces: readonly Piece[]): Piece[] =>
      pieces.map((piece) => piece.each((vertex) => strain(damage, vertex)));
    addBent('plates', plates(kit, damage));
    addBent('broken-ribs', bent(ribs(kit, damage)));
    addCalmPlates(kit, add, damage);
    // Quality goes to the damage, and none to what is whole.
    const thrifty = sparing(kit, 0);
    addRemnant(thrifty, addWhole, remnant);
    addFeet(thrifty, addWhole, legs, 'saddle');
    kit.part('scraps', scrap(kit, damage.seed), { copies: plan.scraps });
    kit.part('banks', drift(kit, BANK), { copies: bothSidesOf(plan.banks) });
    addGrowth(kit, plan);
    if (kit.isFar) return;
    add('deck-plates', deckPlate(kit), { copies: deckSeats(damage) });
    add('silt', drift(kit, FILL), {
      copies: bothSidesOf(
        times(Math.ceil(damage.bays / 2), (at) => ({
          position: [at % 2 ? 0.22 : -0.22, DECK - 0.04, -1.1 - 1.6 * at],
          turn: 170 * at,
        })),
      ),
    });
    addBent('stringers', bent(stringers(kit, damage)));
    addBent('main', bent([main(kit, damage)]));
    if (!affords(kit, FIRST_EXTRAS)) return;
    kit.part('cables', bent(cables(kit, damage)), { within: bed });
    if (kit.tier === 'source') addBent('engraving', [...plateRivets(kit, damage), ...ribMarks(kit, damage)]);
  },
});
