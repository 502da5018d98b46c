// A framed section of pressure hull, in whole metres. It stands on its bottom edge, with its sea side to +Z.
import {
  anyOf,
  type Collider,
  defineArchetype,
  type Stream,
  times,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, pickFinish } from '../finish.js';
import { BOTH_SIDES, between, boxCollider } from '../forms.js';
import { SECTIONS } from '../labels.js';
import { sparing } from '../modules/quality.js';
import { moduleSurfaces } from '../modules/surfaces.js';
import { type LipSide, socketGates } from '../socket-gates.js';
import { PANEL_EDGE, panelEndType, panelSideType, type Socket, socket } from '../sockets.js';
import { addFrame } from './frame.js';
import { addPlates } from './plating.js';
import { addRibs } from './ribs.js';
import { addServicePlates, serviceHeight } from './service-plates.js';
import { type Bay, bend, outwardAt, type Panel, PRESSINGS, RIBS, type Service, stations, yawAt } from './skin.js';

const [WIDTHS, HEIGHTS] = [
  ['2', '3', '4'],
  ['2', '3'],
] as const;
const CURVES = ['flat', 'shallow', 'tight'] as const;
const OPENINGS = ['manhole', 'access'] as const;

function shuffled<T>(items: readonly T[], stream: Stream): T[] {
  const keyed = items.map((item) => ({ item, key: stream.between(0, 1) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** Every panel has a way in. No service comes twice, and one bay at least stays plain. */
function layBays(width: number, height: number, share: number, stream: Stream): Bay[] {
  const [opening, other] = shuffled(OPENINGS, stream);
  const services: Service[] = [
    opening,
    ...shuffled<Service>([other, 'intake', 'valve', 'floodlight', 'anodes'], stream),
  ];
  const count = 1 + Math.round(share * Math.min(width * height - 2, services.length - 1));
  const bays = times(width * height, (at) => ({ x: (at % width) + 0.5 - width / 2, y: Math.floor(at / width) + 0.5 }));
  return shuffled(bays, stream).map((bay, rank) => ({ ...bay, service: rank < count ? services[rank] : undefined }));
}

/** Each socket's +Y is out to sea, so that no mating can turn a panel inside out. */
function socketsOf(panel: Panel): Record<string, Socket> {
  const { width, height, curve, hidden } = panel;
  const [left, right] = BOTH_SIDES.map((side) => {
    const up = outwardAt(panel, (side * width) / 2);
    const position = bend(panel, (side * width) / 2, height / 2, 0);
    return socket(panelSideType(height), position, [side * up[2], 0, -side * up[0]], { up, hidden: hidden.sides });
  });
  const end = (y: number, forward: Vec3): Socket =>
    socket(panelEndType(width, curve), [0, y, 0], forward, { up: vec.FRONT, hidden: hidden.ends });
  return { left, right, top: end(height, vec.UP), bottom: end(0, vec.DOWN) };
}

/** The front and back edges of a mating face that is `width` long. An upright one is as a flat end. */
function lipOf(width: number, curve: Panel['curve']): LipSide[] {
  const arc = { width, curve };
  return [PANEL_EDGE.back, PANEL_EDGE.front].flatMap((depth) => {
    const points = stations(arc, -width / 2, width / 2).map((x) => bend(arc, x, 0, depth));
    return points.slice(1).map(
      ([x, , z], at): LipSide => [
        [points[at][0], points[at][2]],
        [x, z],
      ],
    );
  });
}

const LIPS: Record<string, LipSide[]> = Object.fromEntries([
  ...HEIGHTS.map(Number).map((height) => [panelSideType(height), lipOf(height, 'flat')]),
  ...WIDTHS.map(Number).flatMap((width) => CURVES.map((curve) => [panelEndType(width, curve), lipOf(width, curve)])),
]);

/** A box for each facet, as wide as its inboard chord, so that none crosses a socket's plane. */
function collidersOf(panel: Panel): Collider[] {
  const [back, front] = [PANEL_EDGE.back, 0.1];
  const xs = stations(panel, -panel.width / 2, panel.width / 2);
  return xs.slice(1).map((to, at) => {
    const middle = (xs[at] + to) / 2;
    const [left, right] = [xs[at], to].map((x) => bend(panel, x, panel.height / 2, back));
    const chord = (right[0] - left[0]) / outwardAt(panel, middle)[2];
    const centre = vec.along(between(left, right), outwardAt(panel, middle), (front - back) / 2);
    return boxCollider(centre, [chord, panel.height, front - back], yawAt(panel, middle));
  });
}

export const hullPanel = defineArchetype({
  name: 'hull-panel',
  description: 'A ribbed section of pressure hull, flat or curved, which joins others on all four edges',
  class: 'module',
  ...MANUFACTURED,
  gates: socketGates((type) => LIPS[type]),
  parameters: {
    width: anyOf('Metres along its curve', WIDTHS),
    height: anyOf('Metres', HEIGHTS),
    curve: anyOf('32 m of shallow panels close a circle, or 16 m of tight ones', CURVES),
    ribs: anyOf('What stiffens its sea side', RIBS),
    services: {
      description: 'From one hatch alone to as many fittings as there is room for',
      min: 0,
      max: 1,
      default: 0.5,
    },
    hidden: {
      description: 'Edges that will be joined, and so need no gasket groove',
      choices: ['none', 'sides', 'ends', 'all'],
      default: 'none',
    },
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const width = Number(random('width').choose(values.width, ['2', '3', '3', '4']));
    const height = Number(random('height').choose(values.height, HEIGHTS));
    const panel: Panel = {
      ...pickFinish(values, random),
      width,
      height,
      curve: random('curve').choose(values.curve, CURVES),
      ribs: random('ribs').choose(values.ribs, RIBS),
      pressing: random('pressing').pick(PRESSINGS),
      bays: layBays(width, height, values.services, random('services')),
      hidden: { sides: ['sides', 'all'].includes(values.hidden), ends: ['ends', 'all'].includes(values.hidden) },
      sector: random('sector').integer(0, SECTIONS.length - 1),
    };
    const [{ x, y, service = 'access' }] = panel.bays;
    const plain = panel.bays[panel.bays.length - 1];
    return {
      ...panel,
      sockets: socketsOf(panel),
      anchors: {
        Open: { position: bend(panel, x, y, serviceHeight(service)), forward: outwardAt(panel, x) },
        Cut: { position: bend(panel, plain.x, plain.y, 0.02), forward: outwardAt(panel, plain.x) },
      },
      collision: { fit: 'none', shapes: collidersOf(panel) },
      occlusionReach: 0.22,
      facts: { width, height, curve: panel.curve },
    };
  },

  surfaces(plan) {
    const { casing, metal, rubber, lamp } = moduleSurfaces(plan);
    return { casing, metal, rubber, lamp };
  },

  emit(panel, whole) {
    // Curved fins are the dearest ribs.
    const grade = panel.ribs === 'fins' && panel.curve !== 'flat' ? 0.6 : 0.84;
    const kit = panel.bays.length > 9 ? sparing(whole, grade) : whole;
    addFrame(kit, panel);
    addPlates(kit, panel);
    addRibs(kit, panel);
    addServicePlates(kit, panel);
  },
});
