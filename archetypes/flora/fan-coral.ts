import {
  clamp,
  defineArchetype,
  hypot,
  type Kit,
  mix,
  power,
  type Shape,
  smoothstep,
  TAU,
  times,
  type Vec2,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { fanTissue } from '../surfaces/reef.js';
import { reefRock } from '../surfaces/reef-rock.js';
import { addRock, onBoulder, planBoulder } from './boulder.js';
import {
  CORAL_PARAMETERS,
  FLEX,
  hueOf,
  inMetres,
  ORGANISM,
  type Organism,
  planOrganism,
  setMasks,
  type Tissue,
} from './family.js';
import { FLEXIBLE_GATES } from './gates.js';
import { growLace, type Lace, type Node } from './lace.js';
import { withNormals } from './patch.js';
import { type Knot, ringsOf, tube } from './tube.js';

interface Fan extends Organism {
  readonly lace: Lace;
  /** The height of the lace's base. */
  readonly crotch: number;
  readonly cup: number;
  readonly lean: number;
  readonly phase: number;
}

const TRUNK = 0.085;
/** How far on each side of the card the lace may lie. */
const CARD_REACH = 0.03;
/** Twigs and links on the oldest fan. Each takes eight triangles. */
const EDGES = 745;
/** For LOD1 and LOD2: the card's columns and rows, how many spans of ribbon there are, and the twigs in each span. */
const SHEETS = {
  middle: { card: [10, 8], spans: 715, stride: 1 },
  far: { card: [8, 6], spans: 72, stride: 3 },
} as const;

const radiusOf = (load: number): number => 0.0052 + 0.00085 * power(load - 1, 0.46);
const depthOf = (load: number): number => mix(0.7, 1.1, smoothstep(3, 30, load)) * radiusOf(load);

/** Cups the plane, and lets its edge wander. */
function bend(fan: Fan, x: number, y: number, vertex: Vertex): void {
  const ruffle = 0.085 * (x * x + y * y) * Math.sin(fan.phase + 4.2 * Math.atan2(x, y + 0.2));
  vertex.x = x + fan.lean * y * y;
  vertex.y = fan.crotch + y;
  vertex.z = fan.cup * (x * x + 0.3 * y * (y - 0.6)) + ruffle;
}

function tissueAt({ longest }: Fan, { reach, load }: Pick<Node, 'reach' | 'load'>): Tissue {
  const twig = smoothstep(26, 1, load);
  const out = (reach + TRUNK) / longest;
  const edge = smoothstep(0.55, 0.95, out);
  return {
    reach: reach + TRUNK,
    growth: twig * (0.12 + 0.42 * out + (load < 2 ? 0.22 : 0.08) * edge),
    life: 1,
    glow: twig * mix(0.15, 1, edge),
  };
}

/**
 * One welded skin over a planar graph. Each node has a peak on either face and a corner between each two of its edges,
 * so each edge is a sleeve that is a diamond in section.
 */
function weldLace(kit: Kit, fan: Fan): Shape {
  const { nodes, links } = fan.lace;
  const twigs = nodes.flatMap(({ parent }, at) => (parent >= 0 ? [[parent, at] as const] : []));
  const edges = [...twigs, ...links];
  const spokes = nodes.map((): { other: number; bearing: number; length: number; radius: number }[] => []);
  for (const [at, ends] of edges.entries())
    for (const [from, other] of [ends, ends.toReversed()]) {
      const [dx, dy] = [nodes[other].x - nodes[from].x, nodes[other].y - nodes[from].y];
      const radius = radiusOf(at < twigs.length ? nodes[ends[1]].load : 1);
      spokes[from].push({ other, bearing: Math.atan2(dy, dx), length: hypot(dx, dy), radius });
    }
  // The corner that follows each spoke, anticlockwise, from its node.
  const corners = spokes.map((round) =>
    round
      .sort((a, b) => a.bearing - b.bearing)
      .map((spoke, at): Vec2 => {
        const next = round[(at + 1) % round.length];
        const gap = next.bearing - spoke.bearing + (at === round.length - 1 ? TAU : 0);
        const bearing = spoke.bearing + gap * (gap < 2.6 ? spoke.radius / (spoke.radius + next.radius) : 0.5);
        const girth = gap < 2.6 ? (spoke.radius + next.radius) / 2 : Math.max(spoke.radius, next.radius);
        const room = gap < 2.6 ? Math.max(girth, 0.45 * Math.min(spoke.length, next.length)) : 1.1 * girth;
        const out = Math.min(room, girth / Math.max(0.3, Math.sin(gap / 2)));
        return [out * Math.cos(bearing), out * Math.sin(bearing)];
      }),
  );
  const tissues = nodes.map((node) => tissueAt(fan, node));
  const sleeves = edges.map((ends) => {
    const seats = [0, 1].map((end) => spokes[ends[end]].findIndex(({ other }) => other === ends[1 - end]));
    const { length, radius } = spokes[ends[0]][seats[0]];
    const point = (vertex: Vertex): void => {
      const [end, side] = [vertex.t, Math.round(vertex.s * 4) % 4];
      const node = nodes[ends[end]];
      const round = corners[ends[end]];
      // From the rear, by the left as it grows, to the front and the right.
      const corner = round[(seats[end] + ((side === 1) === (end === 0) ? 0 : round.length - 1)) % round.length];
      const dx = side % 2 ? corner[0] : 0;
      const dy = side % 2 ? corner[1] : 0;
      const dz = side % 2 ? 0 : (side - 1) * depthOf(node.load);
      bend(fan, node.x + dx, node.y + dy, vertex);
      vertex.z += dz;
      vertex.extra[0] = dx;
      vertex.extra[1] = dy;
      vertex.extra[2] = dz;
      vertex.u = vertex.s * 6 * radius;
      vertex.v = nodes[ends[0]].reach + end * length;
      setMasks(vertex, fan, tissues[ends[end]]);
    };
    return kit.grid({ columns: 4, rows: 1, wrap: true, point });
  });
  return kit.weld(...sleeves);
}

/** The sheet that the lace lies in, for its picture to be clipped out of. */
function card(kit: Kit, fan: Fan & { size: number }, columns: number, rows: number): Shape {
  const {
    size,
    lace: { nodes, spacing },
  } = fan;
  const top = Math.max(...nodes.map(({ y }) => y)) + 0.015;
  const sides = times(rows + 1, (row) => {
    const band = nodes.filter(({ y }) => Math.abs(y - (top * row) / rows) < top / rows + spacing).map(({ x }) => x);
    return [Math.min(...band) - 0.015, Math.max(...band) + 0.015];
  });
  const place = withNormals((vertex) => {
    const [left, right] = sides[Math.round(vertex.t * rows)];
    vertex.u = mix(left, right, vertex.s);
    vertex.v = vertex.t * top;
    bend(fan, vertex.u, vertex.v, vertex);
  });
  const point = (vertex: Vertex): void => {
    place(vertex);
    vertex.extra[3] = CARD_REACH * size;
    const gapTo = ({ x, y }: Node): number => Math.abs(x - vertex.u) + Math.abs(y - vertex.v);
    const nearest = nodes.reduce((best, node) => (gapTo(node) < gapTo(best) ? node : best));
    setMasks(vertex, fan, tissueAt(fan, nearest));
  };
  return kit.grid({ columns, rows, point });
}

/** Runs of nodes that follow the heaviest child from each fork, the longest first. Then the cross links. */
function veinsOf({ nodes, links }: Lace): (readonly number[])[] {
  const heirOf = (at: number): number =>
    nodes.reduce(
      (heir, { parent, load }, other) => (parent === at && load > (nodes[heir]?.load ?? 0) ? other : heir),
      -1,
    );
  const heirs = nodes.map((_, at) => heirOf(at));
  const runFrom = (at: number): number[] => (at < 0 ? [] : [at, ...runFrom(heirs[at])]);
  const offshoots = nodes.flatMap(({ parent }, at) =>
    parent < 0 || heirs[parent] === at ? [] : [[parent, ...runFrom(at)]],
  );
  return [runFrom(0), ...offshoots.sort((a, b) => b.length - a.length), ...links];
}

/** Strips that stand on the card along its veins. From the side, where a card vanishes, round twigs are at their densest. */
function ribbons(kit: Kit, fan: Fan, spans: number, stride: number): Shape[] {
  let left = spans;
  return veinsOf(fan.lace).flatMap((vein) => {
    const rows = Math.ceil((vein.length - 1) / stride);
    left -= rows;
    const point = (vertex: Vertex): void => {
      const step = Math.round(vertex.t * (vein.length - 1));
      const node = fan.lace.nodes[vein[step]];
      const { load } = fan.lace.nodes[vein.length === 2 ? vein[1] : vein[Math.max(1, step)]];
      bend(fan, node.x, node.y, vertex);
      vertex.u = (2 * vertex.s - 1) * depthOf(load) * Math.sqrt(stride);
      vertex.v = vertex.t * vein.length * fan.lace.spacing;
      vertex.z += vertex.u;
      setMasks(vertex, fan, tissueAt(fan, node));
    };
    return left < 0 ? [] : kit.grid({ columns: 1, rows, point });
  });
}

export const fanCoral = defineArchetype({
  name: 'fan-coral',
  description: 'A sea fan: a cupped lace of veins and cross links on a short trunk',
  class: 'flora',
  ...ORGANISM,
  channels: [...ORGANISM.channels, 'card:reach'],
  gates: FLEXIBLE_GATES,
  parameters: {
    size: { description: 'About its height', unit: 'm', min: 0.4, max: 2.5, default: 1 },
    ...CORAL_PARAMETERS,
  },

  plan(values, random) {
    const stream = random('habit');
    const lace = growLace(values, Math.round(EDGES * clamp(mix(0.6, 1.3, values.age))), random('growth'));
    const rock = planBoulder([0, 0, 0], [0.15, 0.06, 0.12], random('rock'));
    const [, ground] = onBoulder(rock, vec.UP);
    const girth = radiusOf(lace.nodes.length);
    const trunk = [
      [-0.5, 0.07],
      [-0.02, 0.066],
      [0.1, 0.042],
      [0.35, 0.026],
      [0.75, girth],
      [1.1, girth],
      [1.45, 0],
    ].map(
      ([rise, radius]): Knot => ({
        position: [0, ground + rise * TRUNK, 0],
        radius,
        reach: Math.max(0, rise * TRUNK),
        growth: 0,
        life: 1,
        glow: 0,
        ribs: rise < 0.5 ? 0.14 : 0,
      }),
    );
    return {
      ...planOrganism(values, {
        flex: FLEX.fan,
        longest: TRUNK + 0.94 * Math.max(...lace.nodes.map(({ reach }) => reach)),
        harvest: [{ position: [0, ground + TRUNK / 2, 0], radius: 0.14 }],
        solid: values.solid,
        perch: ground,
        materialFamily: 'brittle-coral',
        growthAlgorithm:
          'Scattered points take their cheapest ways to the base, and veins thicken with what they carry.',
        joints: 'Every fork and cross link is welded; the lace is buried in a knuckle of the trunk.',
        counts: { branches: lace.nodes.length - 1, crossLinks: lace.links.length },
      }),
      cardsFrom: 1,
      lace,
      rock,
      trunk,
      crotch: ground + TRUNK,
      cup: stream.between(0.35, 0.6) * mix(0.7, 1.3, values.current),
      lean: 0.2 * values.current,
      phase: stream.between(0, TAU),
      hue: hueOf(values.hue, random('fan hue')),
      occlusionReach: values.size * 0.1,
    };
  },

  surfaces: ({ biome, hue, size }) => ({ tissue: fanTissue(biome, hue, size > 1.2), rock: reefRock(biome) }),

  emit(plan, kit) {
    const { trunk } = plan;
    const knots = kit.isFar ? [trunk[1], trunk[3], trunk[5]].map((knot) => ({ ...knot, ribs: 0 })) : trunk;
    const sides = kit.isFar ? 5 : 2 * kit.count(3, 6);
    addRock(kit, plan, plan.rock);
    kit.part('trunk', inMetres(tube(kit, plan, ringsOf(knots), { sides, caps: kit.isFar ? 'both' : 'start' }), plan));
    if (kit.isNear) {
      // With no budget, reducing only mends the slivers that are left where two twigs nearly overlap.
      kit.part('lace', inMetres(weldLace(kit, plan), plan).reduce(Infinity));
      return;
    }
    const {
      card: [columns, rows],
      spans,
      stride,
    } = SHEETS[kit.isFar ? 'far' : 'middle'];
    kit.part('card', inMetres(card(kit, plan, columns, rows), plan));
    kit.part('lace', inMetres(kit.group(...ribbons(kit, plan, spans, stride)), plan));
  },
});
