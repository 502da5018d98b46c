// A bulkhead one bay long, with a door that swings out through its front socket.
import { anyOf, defineArchetype } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, pickFinish, trim } from '../finish.js';
import { BOTH_SIDES } from '../forms.js';
import { tubeBoxes } from './colliders.js';
import { addDoors } from './door.js';
import {
  BRACINGS,
  BULKHEAD,
  DOOR_PARAMETERS,
  type Door,
  doorBoxes,
  doorPivots,
  LINKAGES,
  planDoor,
  RECESS,
  wheelAnchor,
} from './doorway.js';
import { addFeet, FOOT_STYLES, footBoxes, legsAt } from './feet.js';
import { addFlanges, closedHlod } from './flange.js';
import { frameAt } from './frames.js';
import { SOCKET_GATES } from './gates.js';
import { beacon, moduleSurfaces } from './hardware.js';
import { hiddenParameter, portOn, socketsOf } from './ports.js';
import {
  type AddPart,
  bore,
  chamfered,
  END,
  FACET,
  FLOOR,
  OCCLUSION_REACH,
  onFacet,
  ring,
  skin,
  tube,
  WALL,
} from './section.js';
import { pickRibs, rib } from './shell.js';

const REACH = 0.5;
const MIDDLE = frameAt(0);
const DOORWAY = { ...frameAt(REACH - RECESS), prefix: '' };
const LEGS = legsAt([MIDDLE]);
/** The facets that carry a warning lamp. */
const LAMP_SEATS = [[FACET.roof], [FACET.upperLeft, FACET.upperRight]];

export const pressureDoor = defineArchetype({
  name: 'pressure-door',
  description: 'A bulkhead with a dogged door, whose leaf and wheel turn on their own pivots',
  class: 'module',
  ...MANUFACTURED,
  gates: SOCKET_GATES,
  parameters: {
    ...DOOR_PARAMETERS,
    linkage: anyOf('How the wheel works the dogs', LINKAGES),
    bracing: anyOf('What the bulkhead carries', BRACINGS),
    hidden: hiddenParameter(['front', 'back']),
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const door: Door = {
      ...planDoor(values, random),
      linkage: random('linkage').choose(values.linkage, LINKAGES),
      bracing: random('bracing').choose(values.bracing, BRACINGS),
      dark: random('dark').pick(['bulkhead', 'bulkhead', 'leaf', undefined] as const),
    };
    const ports = [portOn('back', REACH, 'passage', values.hidden), portOn('front', REACH, 'bulkhead', values.hidden)];
    return {
      ...pickFinish(values, random),
      door,
      ports,
      ribs: pickRibs(random),
      feet: random('feet').pick(FOOT_STYLES),
      lamps: random('lamps').pick(LAMP_SEATS),
      sockets: socketsOf(ports),
      pivots: doorPivots(door, DOORWAY),
      anchors: { Open: wheelAnchor(DOORWAY) },
      collision: {
        fit: 'none',
        shapes: [...tubeBoxes(MIDDLE, -REACH, REACH), ...doorBoxes(DOORWAY), ...footBoxes(LEGS)],
      },
      occlusionReach: OCCLUSION_REACH,
      facts: { outline: door.outline, dogs: door.dogs },
    } as const;
  },

  surfaces: (plan) => moduleSurfaces(plan),

  emit({ door, ports, ribs, feet, lamps }, kit) {
    const add: AddPart = kit.part.bind(kit);
    const [outside, inside] = [skin(WALL), bore(0, kit.isFar ? FLOOR : FLOOR - 0.01)].map((outline) =>
      chamfered(kit, outline),
    );
    const ends = BOTH_SIDES.map((end) => end * (REACH - END));
    // Up close, the stretch of wall in front of the door is the bulkhead's own.
    const lining = tube(kit, [ring(inside, kit.isFar ? ends[1] : 0), ring(inside, ends[0])]);
    add('hull', kit.group(tube(kit, [ring(outside, ends[0]), ring(outside, ends[1])]), lining));
    add('ribs', trim(rib(kit, ribs)));
    addDoors(kit, add, door, [DOORWAY]);
    addFlanges(kit, add, ports, true);
    addFeet(kit, add, LEGS, feet);
    add('lamps', beacon(kit, 1.25), { copies: lamps.map((facet) => onFacet(facet, 0.2)) });
  },

  hlod: ({ ports }, kit) => closedHlod(kit, ports, [], [REACH - RECESS - BULKHEAD, REACH - RECESS + 0.1]),
});
