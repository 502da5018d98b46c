// A pressure drum with a door at each end, and the pumps and air that cycle it.
import { anyOf, defineArchetype, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, pickFinish } from '../finish.js';
import { boss, spaced } from '../forms.js';
import { addChamber } from './chamber.js';
import { tubeBoxes } from './colliders.js';
import { addDoors } from './door.js';
import { DOOR_PARAMETERS, doorBoxes, doorPivots, planDoor, RECESS, wheelAnchor } from './doorway.js';
import { DRUM, DRUM_TOP, drumBoxes, hoopsOf, round } from './drum.js';
import { addFeet, footBoxes, legsAt } from './feet.js';
import { addFlanges, closedHlod } from './flange.js';
import { frameAt, frameIn } from './frames.js';
import { SOCKET_GATES } from './gates.js';
import { addMounts, hlodMounts, mountBoxes, mountSockets, STAND_PARAMETER } from './mounts.js';
import { addPlant, PLANT_PARAMETERS, planPlant, plantBoxes } from './plant.js';
import { hiddenParameter, portOn, socketsOf } from './ports.js';
import { sparing } from './quality.js';
import { type AddPart, OCCLUSION_REACH, ring } from './section.js';
import { moduleSurfaces } from './surfaces.js';

export const airlock = defineArchetype({
  name: 'airlock',
  description: 'A pressure drum with a dogged door at each end, pumps, air bottles and lamps',
  class: 'module',
  ...MANUFACTURED,
  gates: SOCKET_GATES,
  parameters: {
    length: anyOf('From socket to socket, in metres', ['3', '4', '5']),
    ...PLANT_PARAMETERS,
    ...DOOR_PARAMETERS,
    hidden: hiddenParameter(['front', 'back']),
    stand: STAND_PARAMETER,
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const length = Number(random('length').choose(values.length, ['3', '4', '4', '5']));
    const door = { ...planDoor(values, random), plain: true, linkage: 'bolts' } as const;
    const plant = planPlant(length, values, random);
    const ports = (['back', 'front'] as const).map((side) => portOn(side, length / 2, 'bulkhead', values.hidden));
    const doorways = ports.map((port) => ({ ...frameIn(port, [0, 0, -RECESS]), prefix: `${port.side}-` }));
    const { hoops, bays } = hoopsOf(length);
    const mounts = values.stand === 'mounts' ? [frameAt(0)] : [];
    const standing = mounts.length ? [] : [hoops[0], -hoops[0]];
    const legs = legsAt(standing.map((z) => frameAt(z))).map((leg) => frameIn(leg, [0.17, 0, 0]));
    return {
      ...pickFinish(values, random),
      length,
      door,
      doorways,
      plant,
      ports,
      legs,
      mounts,
      sockets: { ...socketsOf(ports), ...mountSockets(mounts) },
      pivots: { ...doorPivots(door, doorways[0]), ...doorPivots(door, doorways[1]) },
      anchors: {
        Open_back: wheelAnchor(doorways[0]),
        Open_front: wheelAnchor(doorways[1]),
        Repair: { position: [DRUM.radius + 0.08, DRUM.middle, bays[plant.controls]], forward: vec.RIGHT },
      },
      collision: {
        fit: 'none',
        shapes: [
          ...tubeBoxes(frameAt(0), -length / 2, length / 2),
          ...doorways.flatMap(doorBoxes),
          ...drumBoxes(length),
          ...plantBoxes(plant),
          ...footBoxes(legs),
          ...mountBoxes(mounts),
        ],
      },
      occlusionReach: OCCLUSION_REACH,
      facts: { length, pumps: plant.pumps, lights: plant.lights, outline: door.outline },
    } as const;
  },

  surfaces: (plan) => moduleSurfaces(plan),

  emit({ length, door, doorways, plant, ports, legs, mounts }, whole) {
    const kit = sparing(whole, 0.44);
    const add: AddPart = kit.part.bind(kit);
    addChamber(kit, add, length, plant.controls);
    // One bay leaves triangles for rounder doors.
    addDoors(sparing(whole, length < 4 ? 0.16 : 0), add, door, doorways);
    addPlant(sparing(whole, 0.2), add, plant);
    addFlanges(kit, add, ports);
    addFeet(kit, add, legs, 'saddle');
    addMounts(kit, add, mounts);
  },

  hlod({ length, ports, plant, mounts }, kit) {
    const belly = spaced(2, length - 1.2).map((z) => ring(round(0.1, 8), z));
    const pumps = boss(kit, [0.7 * plant.pumps + 0.2, 1.3, 0], [0, -0.08], [-0.06, 0.7]).move(0, DRUM_TOP - 0.05, 0);
    return kit.group(
      closedHlod(kit, ports, belly, spaced(2, length - 2 * RECESS + 0.2)),
      pumps,
      ...hlodMounts(kit, mounts),
    );
  },
});
