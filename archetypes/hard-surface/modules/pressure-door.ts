// A bulkhead one bay long, with a door that swings out through its front socket.
import { defineArchetype } from '../../../src/authoring/index.js';
import { chosen, FINISH_PARAMETERS, MASK_ALPHA, pickFinish, trim } from '../finish.js';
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
import { addFlanges, distantShut } from './flange.js';
import { frameAt } from './frames.js';
import { SOCKET_GATES } from './gates.js';
import { beacon, moduleSurfaces } from './hardware.js';
import { hiddenParameter, portOn, socketsOf } from './ports.js';
import {
  type Add,
  bore,
  END,
  eased,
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
  surface: 'hard',
  maskAlpha: MASK_ALPHA,
  gates: SOCKET_GATES,
  parameters: {
    ...DOOR_PARAMETERS,
    linkage: { description: 'How the wheel works the dogs', choices: ['any', ...LINKAGES], default: 'any' },
    bracing: { description: 'What the bulkhead carries', choices: ['any', ...BRACINGS], default: 'any' },
    hidden: hiddenParameter(['front', 'back']),
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const door: Door = {
      ...planDoor(values, random),
      linkage: chosen(values.linkage, LINKAGES, random('linkage')),
      bracing: chosen(values.bracing, BRACINGS, random('bracing')),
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
    const add: Add = kit.part.bind(kit);
    const [outside, inside] = [skin(WALL), bore(0, kit.detail > 0 ? FLOOR - 0.01 : FLOOR)].map((outline) =>
      eased(kit, outline),
    );
    const ends = BOTH_SIDES.map((end) => end * (REACH - END));
    // Up close, the stretch of wall in front of the door is the bulkhead's own.
    const lining = tube(kit, [ring(inside, kit.detail > 0 ? 0 : ends[1]), ring(inside, ends[0])]);
    add(
      'hull',
      kit.group(
        tube(
          kit,
          ends.map((z) => ring(outside, z)),
        ),
        lining,
      ),
    );
    add('ribs', trim(rib(kit, ribs)));
    addDoors(kit, add, door, [DOORWAY]);
    addFlanges(kit, add, ports, true);
    addFeet(kit, add, LEGS, feet);
    add('lamps', beacon(kit).scale(1.25), { copies: lamps.map((facet) => onFacet(facet, 0.2)) });
  },

  hlod: ({ ports }, kit) => distantShut(kit, ports, [], [REACH - RECESS - BULKHEAD, REACH - RECESS + 0.1]),
});
