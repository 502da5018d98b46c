// The part of a wreck that is still whole, and says what it was. It lies in front of z = 0.

import { type Collider, type Placement, type Random, times, vec } from '../../../../src/authoring/index.js';
import type { HardKit } from '../../forms.js';
import { addBulkheads } from '../bulkhead.js';
import { addChamber } from '../chamber.js';
import { tubeBoxes } from '../colliders.js';
import { addLeaf } from '../door.js';
import { type Door, frameBoxes, HINGE, leafBox, planDoor, RECESS } from '../doorway.js';
import { drumBoxes, hoopsOf, onDrum } from '../drum.js';
import { legsAt } from '../feet.js';
import { addFlanges } from '../flange.js';
import { bothSidesOf, type Frame, frameAt, frameIn, inEach } from '../frames.js';
import { addHub, HUB_LEGS, type Hub, hubBoxes, planHub, REACH } from '../hub.js';
import { addPanels, type Panelling, type Role } from '../panels.js';
import { addPlant, type Plant, planPlant, plantBoxes } from '../plant.js';
import { type Port, portOn } from '../ports.js';
import { type AddPart, bore, END, FACET, HALF_WIDTH, onFacet, ROOF, ring, skin, tube, WALL } from '../section.js';
import { addBays } from '../shell.js';
import { bayMiddle, PITCH } from './damage.js';
import { lastRib } from './skeleton.js';

export const MODULES = ['corridor', 'pressure-door', 'airlock', 'junction'] as const;
export type Module = (typeof MODULES)[number];

const DRUM_LENGTH = 3;
/** Of a whole bay's plates. */
const SHEET = PITCH - 0.08;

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
    const open = ['front', 'left', 'right'] as const;
    const hub = planHub([...open, 'back'], [], random('crown').pick(['trunk', 'mast']), random);
    const ports = open.map((way) => portOn(way, REACH, 'passage', 'none'));
    return { middle: REACH - END, reach: 2 * REACH - END, ports, legs: HUB_LEGS, hub };
  }
  const half = module === 'airlock' ? DRUM_LENGTH / 2 : END;
  const ports = [portOn('front', half, module === 'corridor' ? 'passage' : 'bulkhead', 'none')];
  const design = { ...planDoor({}, random), plain: true, linkage: 'bolts' } as const;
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
    panelling: { panels, width: SHEET, window: 'tall', section: 0 },
  };
}

/** The doorway as the open leaf has carried it, about the hinges. */
function swung({ at, hand, ajar }: NonNullable<Remnant['door']>): Frame {
  return frameIn(frameIn(at, [hand * HINGE.x, 0, HINGE.z], hand * ajar), [-hand * HINGE.x, 0, -HINGE.z]);
}

/** A whole bay, behind the flange. */
function addSparedBay(kit: HardKit, add: AddPart, panelling: Panelling): void {
  if (kit.isFar) {
    const [front, rear] = [0, -PITCH];
    add(
      'hull',
      tube(kit, [ring(bore(0), front), ring(bore(0), rear), ring(skin(WALL), rear), ring(skin(WALL), front)]),
    );
    return;
  }
  addBays(kit, add, SHEET, bothSidesOf([frameAt(bayMiddle(0))]));
  addPanels(kit, add, panelling);
}

/** Places on its skin where things may grow. */
export function remnantSeats({
  middle,
  ports,
  plant,
  hub,
}: Remnant): Required<Pick<Placement, 'position' | 'normal'>>[] {
  const onRims = [FACET.right, FACET.upperRight, FACET.roof, FACET.upperLeft].flatMap((facet) =>
    [0.3, 0.72].map((along) => onFacet(facet, 0.31, -0.1, along)),
  );
  const seats = [
    ...inEach(ports, onRims),
    ...(plant ? [-20, 24, 66, 74, 108, 116].map((degrees, at) => onDrum(degrees, 0, at % 2 ? 0.5 : -0.5)) : []),
    ...(hub
      ? times(5, (at) => ({ position: vec.polar(1.3 * at, 1.1, ROOF + 0.14), normal: vec.polar(1.3 * at, 1, 0.1) }))
      : []),
    ...(middle ? [] : [FACET.upperRight, FACET.roof].map((facet) => onFacet(facet, WALL, -0.7, 0.3))),
  ];
  return seats.map(({ position, normal = vec.UP }) => ({ position: vec.along(position, vec.FRONT, middle), normal }));
}

export function addRemnant(kit: HardKit, add: AddPart, { middle, ports, panelling, door, plant, hub }: Remnant): void {
  addFlanges(kit, add, ports);
  if (panelling) addSparedBay(kit, add, panelling);
  if (hub) addHub(kit, add, hub);
  if (plant) {
    addChamber(kit, add, DRUM_LENGTH, plant.controls);
    addPlant(kit, add, plant);
  }
  const last = [frameAt(-middle || -PITCH)];
  if (!kit.isFar) add('last-rib', lastRib(kit), { copies: bothSidesOf(last) });
  else if (middle)
    add('last-rib', tube(kit, [ring(bore(0), 0.1), ring(bore(0), -0.1), ring(skin(0.2), -0.1), ring(skin(0.1), 0.1)]), {
      copies: last,
    });
  if (!door) return;
  addBulkheads(kit, add, door, [door.at]);
  // It has rusted where it swung to, so it has no pivots.
  addLeaf(kit, (name, shape, { copies } = {}) => add(name, shape, { copies }), door, { ...swung(door), prefix: '' });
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
