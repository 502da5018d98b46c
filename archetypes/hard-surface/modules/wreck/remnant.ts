// The part of a wreck that is still whole, and says what it was. It lies in front of z = 0.
import type { Collider, Random } from '../../../../src/authoring/index.js';
import type { HardKit } from '../../forms.js';
import { addBulkheads } from '../bulkhead.js';
import { tubeBoxes } from '../colliders.js';
import { addLeaf } from '../door.js';
import { BULKHEAD, type Door, frameBoxes, HINGE, leafBox, planDoor, RECESS } from '../doorway.js';
import { drum, drumBoxes, hoop, hoopsOf } from '../drum.js';
import { legsAt } from '../feet.js';
import { addFlanges } from '../flange.js';
import { type Frame, frameAt, frameIn } from '../frames.js';
import { addHub, HUB_LEGS, type Hub, hubBoxes, planHub, REACH } from '../hub.js';
import { addPanels, type Panelling, type Role } from '../panels.js';
import { addPlant, type Plant, planPlant, plantBoxes } from '../plant.js';
import { type Port, portOn } from '../ports.js';
import { type AddPart, END, HALF_WIDTH, ring, skin } from '../section.js';
import { addLining, coarseLining, rib, straightRun } from '../shell.js';
import { bayMiddle, PITCH } from './damage.js';
import { bareRib, RIB } from './skeleton.js';

export const MODULES = ['corridor', 'pressure-door', 'airlock', 'junction'] as const;
export type Module = (typeof MODULES)[number];

const DRUM_LENGTH = 3;

/** All is in the remnant's own space, whose origin lies `middle` in front of the break. */
export interface Remnant {
  readonly middle: number;
  /** How far in front of the break it ends. */
  readonly reach: number;
  readonly ports: readonly Port[];
  readonly legs: readonly Frame[];
  readonly panelling?: Panelling;
  readonly door?: Door & { readonly at: Frame; readonly ajar: number };
  readonly plant?: Plant;
  readonly hub?: Hub;
}

export function planRemnant(module: Module, random: Random): Remnant {
  if (module === 'junction') {
    const side = random('cap').pick(['left', 'right'] as const);
    const open = ['front', side === 'left' ? 'right' : 'left'] as const;
    const hub = planHub([...open, 'back'], [side], 'any', random);
    const ports = open.map((way) => portOn(way, REACH, 'passage', 'none'));
    return { middle: REACH - END, reach: 2 * REACH - END, ports, legs: HUB_LEGS, hub };
  }
  const half = module === 'airlock' ? DRUM_LENGTH / 2 : END;
  const ports = [portOn('front', half, module === 'corridor' ? 'passage' : 'bulkhead', 'none')];
  const design = { ...planDoor({}, random), plain: true };
  const door =
    module === 'corridor' ? undefined : { ...design, at: frameAt(half - RECESS), ajar: random('ajar').between(35, 70) };
  if (module === 'airlock') {
    const legs = legsAt(hoopsOf(DRUM_LENGTH).hoops.map((z) => frameAt(z))).map((leg) => frameIn(leg, [0.17, 0, 0]));
    const plant = planPlant(DRUM_LENGTH, { pumps: '1', lights: 'any' }, random);
    return { middle: half - END, reach: DRUM_LENGTH - END, ports, legs, door, plant };
  }
  const roles: Role[] = ['viewport', random('panels').pick(['viewport', 'hatch', 'vent'])];
  const panels = roles.map((role, at) => ({
    ...frameIn(frameAt(bayMiddle(0), at ? -90 : 90), [0, 0, HALF_WIDTH]),
    role,
  }));
  return {
    middle: 0,
    reach: END,
    ports,
    legs: legsAt([frameAt(-PITCH)]),
    door,
    panelling: { panels, width: PITCH - 0.2, section: 0 },
  };
}

/** The doorway as the open leaf has carried it, about the hinges. */
function swung({ at, hand, ajar }: NonNullable<Remnant['door']>): Frame {
  return frameIn(frameIn(at, [hand * HINGE.x, 0, HINGE.z], hand * ajar), [-hand * HINGE.x, 0, -HINGE.z]);
}

function addDrum(kit: HardKit, add: AddPart, plant: Plant): void {
  add('drum', drum(kit, DRUM_LENGTH));
  addPlant(kit, add, plant);
  if (kit.isFar) {
    add('lining', coarseLining(kit, straightRun(DRUM_LENGTH, 1)));
    return;
  }
  const [from, to] = [END - DRUM_LENGTH / 2, DRUM_LENGTH / 2 - RECESS - BULKHEAD / 2];
  const halves = [0.25, 0.75].map((share) => frameAt(from + share * (to - from)));
  addLining(kit, add, (to - from) / 2, halves);
  add('frame', rib(kit, 'box'), { copies: [frameAt((from + to) / 2)] });
  add('hoops', hoop(kit), { copies: hoopsOf(DRUM_LENGTH).hoops.map((z) => frameAt(z)) });
}

export function addRemnant(kit: HardKit, add: AddPart, { middle, ports, panelling, door, plant, hub }: Remnant): void {
  addFlanges(kit, add, ports, !hub);
  if (panelling) addPanels(kit, add, panelling);
  if (hub) addHub(kit, add, hub);
  if (plant) addDrum(kit, add, plant);
  if (middle)
    add('collar', kit.isFar ? bareRib(kit, ring(skin(RIB.out), 0)) : rib(kit, 'box'), {
      copies: [frameAt(-middle)],
    });
  if (!door) return;
  addBulkheads(kit, add, door, [door.at]);
  // It has rusted where it swung to, so it has no pivots.
  addLeaf(kit, (name, shape) => add(name, shape), door, { ...swung(door), prefix: '' });
}

export const remnantBoxes = ({ door, plant, hub }: Remnant): Collider[] => [
  ...(hub ? hubBoxes(hub) : []),
  ...(plant
    ? [
        ...tubeBoxes(frameAt(0), END - DRUM_LENGTH / 2, DRUM_LENGTH / 2),
        ...drumBoxes(DRUM_LENGTH),
        ...plantBoxes(plant),
      ]
    : []),
  ...(door ? [...frameBoxes(door.at), leafBox(swung(door))] : []),
];
