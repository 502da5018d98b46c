// A bulkhead one bay long, with a door that swings out through its front socket.

import { anyOf, defineArchetype, type Vec2 } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, type Piece, pickFinish } from '../finish.js';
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
import { beacon } from './hardware.js';
import { liningStrakes, sideStrake } from './lining.js';
import { coarseRib, evenSpan, outerRib, outerStrakes, RIB_CHOICES, type Span } from './plating.js';
import { hiddenParameter, portOn, socketsOf } from './ports.js';
import { type AddPart, bore, END, FACET, OCCLUSION_REACH, onFacet, ring, skin, tube, WALL } from './section.js';
import { moduleSurfaces } from './surfaces.js';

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
      ribs: random('ribs').pick(RIB_CHOICES),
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
    if (kit.isFar) {
      const hull = (outline: readonly Vec2[], way: number): Piece =>
        tube(
          kit,
          BOTH_SIDES.map((end) => ring(outline, way * end * (REACH - END))),
        );
      add('hull', kit.group(hull(skin(WALL), 1), hull(bore(0), -1), coarseRib(kit)));
    } else {
      const [outside, behind]: Span[] = [
        evenSpan(2 * (REACH - END) - 0.1),
        () => [END - REACH + 0.05, REACH - RECESS - BULKHEAD / 2],
      ];
      const walls = [
        ...outerStrakes(kit, outside),
        sideStrake(kit, WALL, outside),
        liningStrakes(kit, behind),
        sideStrake(kit, 0, behind),
      ];
      add('hull', kit.group(...walls, outerRib(kit, ribs)), { mirror: ['x'] });
    }
    addDoors(kit, add, door, [DOORWAY]);
    addFlanges(kit, add, ports);
    addFeet(kit, add, LEGS, feet);
    add('lamps', beacon(kit).scale(1.15), { copies: lamps.map((facet) => onFacet(facet, 0.25)) });
  },

  hlod: ({ ports }, kit) => closedHlod(kit, ports, [], [REACH - RECESS - BULKHEAD, REACH - RECESS + 0.1]),
});
