// One kelp plant: a holdfast, stipes that rise from it, and a float and a blade at each node. All lean with one current.
import {
  type Kit,
  mix,
  power,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { type Blade, bladeShape, type Margin } from './blade.js';
import { crawl, type DistanceField, smoothMin } from './crawl.js';
import { DOWNSTREAM, type Life, type Organism } from './family.js';
import { dome, type Knot, ringsOf, simplifyPath, tube } from './tube.js';

export interface PlantSpec {
  /** On the host. */
  readonly foot: Vec3;
  readonly height: number;
  /** Blades on each stipe. */
  readonly fronds: readonly number[];
  readonly fingers: number;
  /** Scales every thickness. */
  readonly girth: number;
  /** Spans along its longest blade, and along every blade at LOD2. */
  readonly spans: number;
  readonly farSpans: number;
  /** Small, floatless blades in a tuft above the holdfast. */
  readonly tuft: number;
  /** Those that its place in a stand fixes. The seed picks the rest. */
  readonly traits?: Partial<Traits>;
}

/** What sets one plant apart from the next. */
interface Traits {
  /** From short, broad blades at 0 to long, narrow ones at 1. */
  readonly slender: number;
  /** How far its blades rise above the flow, how far its stipes part, and how much they snake. */
  readonly lift: number;
  readonly splay: number;
  readonly snake: number;
  /** The share of each stipe that has shed its blades. */
  readonly bare: number;
  /** Scales its blades' length. */
  readonly leafiness: number;
  /** How young its lowest blade looks, and its highest. */
  readonly freshness: readonly [number, number];
}

type Habit = PlantSpec & Traits & Pick<Life, 'current' | 'damage'>;

interface Leaf {
  readonly blade: Blade;
  /** Stalk, bladder and the neck that swallows the blade's root. */
  readonly float: readonly Knot[];
}

interface Frond {
  readonly stipe: readonly Knot[];
  readonly leaves: readonly Leaf[];
}

export interface Thallus {
  readonly crown: readonly Knot[];
  readonly fingers: readonly (readonly Knot[])[];
  readonly fronds: readonly Frond[];
  readonly tuft: readonly Blade[];
}

const STIPE_STEPS = 36;
const CROWN_HEIGHT = 0.055;
/** A share of the float's length, and of its radius. */
const FLOAT_PROFILE = [
  [0, 0.3],
  [0.3, 0.32],
  [0.52, 0.86],
  [0.72, 1],
  [0.9, 0.62],
  [1.12, 0],
];

const knotAt = (position: Vec3, radius: number, reach = 0, growth = 0, glow = 0): Knot => ({
  position,
  radius,
  reach,
  growth,
  life: 1,
  glow,
});

function growStipe(from: Vec3, bearing: number, length: number, habit: Habit, stream: Stream): Knot[] {
  const { girth, current, snake } = habit;
  const [phase, splay] = [stream.between(0, TAU), habit.splay * stream.between(0.8, 1.2)];
  let position = from;
  return shares(STIPE_STEPS).map((share) => {
    const knot = knotAt(position, 0.0098 * girth * mix(1, 0.42, power(share, 0.7)), share * length, 0.55 * share);
    const out = vec.polar(bearing, splay * (1 - 1.1 * share), 1);
    const lean =
      mix(0.1, 1.1, current) * share * share + snake * Math.sin(phase + 7.5 * share) * smoothstep(0, 0.3, share);
    const way = vec.along(vec.along(out, DOWNSTREAM, lean), [0, 0, 1], 0.18 * Math.cos(phase + 6 * share));
    position = vec.along(position, vec.unit(way), length / STIPE_STEPS);
    return { ...knot, ribs: 0.16 };
  });
}

function growLeaf(node: Knot, way: Vec3, youth: number, plant: Habit, stream: Stream): Leaf {
  const { girth, height, slender, current, damage } = plant;
  const vigour = mix(1, 0.62, youth * youth) * stream.between(0.85, 1.1);
  const [bulb, radius] = [0.078 * girth * mix(0.8, 1, vigour), 0.0185 * girth * mix(0.6, 1, vigour)];
  const float = FLOAT_PROFILE.map(([share, width]) => {
    const swell = smoothstep(0.2, 0.6, share);
    const position = vec.along(node.position, way, share * bulb);
    return knotAt(position, width * radius, node.reach + share * bulb, mix(node.growth, 1, swell), swell);
  });
  const length = vigour * mix(0.2, 0.6, height) * mix(0.75, 1.1, slender) * plant.leafiness;
  const spans = 2 * Math.round((plant.spans * vigour) / 2.2);
  const [phase, twist, lift] = [
    stream.between(0, TAU),
    stream.between(-1.5, 1.5),
    plant.lift + stream.between(-0.2, 0.2),
  ];
  let roll = stream.between(-0.6, 0.6) - twist / 3;
  let [position, heading] = [vec.along(node.position, way, 0.92 * bulb), way];
  let across = vec.normalTo(way, [-0.5, 1, 0]);
  const stations = shares(spans).map((share) => {
    across = vec.rotate(vec.normalTo(heading, across), heading, roll);
    roll = twist / spans;
    const station = { position, across, face: vec.cross(heading, across) };
    position = vec.along(position, heading, length / spans);
    // Slack water lets a blade float up; a current draws it out level.
    const rise = mix(1.5, 0.3, current) * (1 - 1.15 * share) + lift + 0.62 * Math.sin(phase + 9 * share);
    const flow = vec.unit([1, rise, 0.45 * way[2] + 0.3 * Math.cos(phase + 7 * share)]);
    heading = vec.unit(vec.lerp(heading, flow, mix(5, 8, current) / (spans + 4)));
    return station;
  });
  const margin = (): Margin => ({
    phase: stream.between(0, TAU),
    tears: [0.45, 0.62, 0.8]
      // On odd spans, where the margin has a corner that the midrib lacks.
      .map(
        (share) =>
          [2 * Math.floor((spans * (share + stream.between(-0.07, 0.07))) / 2) + 1, stream.between(0.4, 0.75)] as const,
      )
      .filter(() => stream.chance(mix(0.25, 1, damage) * (1.1 - youth))),
  });
  const halfWidth = length * stream.between(0.055, 0.068) * mix(1.6, 1, height) * mix(1.25, 0.8, slender);
  const reach = node.reach + 0.92 * bulb;
  return {
    float,
    blade: {
      stations,
      length,
      halfWidth,
      reach,
      youth: mix(...plant.freshness, youth),
      farSpans: plant.farSpans,
      margins: [margin(), margin()],
    },
  };
}

function growHoldfast(host: DistanceField, { foot, girth, fingers }: PlantSpec, stream: Stream): Knot[][] {
  const top = vec.along(foot, vec.UP, CROWN_HEIGHT * girth);
  const cone: DistanceField = (point) => {
    const out = vec.distance([point[0], top[1], point[2]], top);
    return smoothMin(
      host(point),
      Math.max(0.8 * (out - 0.006 * girth) + 0.55 * (point[1] - top[1]), foot[1] - 0.03 - point[1]),
      0.02,
    );
  };
  const start = stream.between(0, TAU);
  return times(fingers, (finger) => {
    const [phase, bias] = [stream.between(0, TAU), stream.between(-0.3, 0.3)];
    const from = vec.along(
      top,
      vec.polar(start + (TAU * finger) / fingers, 0.012, finger % 2 ? -0.018 : -0.004),
      girth,
    );
    const { knots } = crawl(cone, {
      from,
      origin: foot,
      length: girth * stream.between(0.1, 0.19),
      steps: 12,
      veer: (share) => (bias + 0.55 * Math.sin(phase + 9 * share)) * smoothstep(0, 0.3, share),
      section: (share) => ({ radius: girth * mix(0.009, 0.0048, share), growth: 0.1 + 0.45 * share, glow: 0 }),
      stand: (share) => mix(-0.5, 0.7, smoothstep(0, 0.15, share)) - 0.5 * smoothstep(0.85, 1, share),
    });
    return knots.map((knot) => ({ ...knot, up: undefined }));
  });
}

export function growThallus(host: DistanceField, plant: PlantSpec, life: Life, stream: Stream): Thallus {
  const { foot, girth, height } = plant;
  const top = vec.along(foot, vec.UP, CROWN_HEIGHT * girth);
  const drawn = {
    slender: stream.between(0, 1),
    lift: stream.between(-0.3, 0.5),
    splay: stream.between(0.3, 0.75),
    snake: stream.between(0.12, 0.4),
  };
  const [start, bare] = [stream.between(-1.5, 1.5) + TAU / 2, stream.between(0.2, 0.4)];
  const habit: Habit = { ...life, ...plant, ...drawn, bare, leafiness: 1, freshness: [0, 1], ...plant.traits };
  const fronds = plant.fronds.map((count, frond) => {
    const bearing = start + (TAU * frond) / plant.fronds.length;
    const length = height * (1 - 0.17 * frond) * stream.between(0.72, 0.82);
    const stipe = growStipe(vec.along(top, vec.polar(bearing, 0.003, -0.012), girth), bearing, length, habit, stream);
    const leaves = shares(count - 1).map((share, leaf) => {
      const node = Math.round(STIPE_STEPS * mix(habit.bare, 1, power(share, 0.9)));
      const tangent = vec.direction(stipe[node - 1].position, stipe[node].position);
      const side = vec.polar((leaf % 2 ? 1 : -1) * stream.between(0.4, 1.5), 1);
      const way = vec.unit(vec.along(vec.normalTo(tangent, side), tangent, share < 1 ? 0.9 : 3));
      return growLeaf(stipe[node], way, share, habit, stream);
    });
    return { stipe, leaves };
  });
  const crown = [
    [-0.3, 0.042],
    [0.4, 0.026],
    [0.9, 0.0145],
    [1.25, 0.006],
  ].map(([rise, radius]) => knotAt(vec.lerp(foot, top, rise), radius * girth));
  const tuft = times(plant.tuft, (leaf) => {
    const node = fronds[leaf % fronds.length].stipe[1 + leaf];
    const way = vec.unit(vec.polar((leaf % 2 ? 1 : -1) * stream.between(0.2, 1.2), 1, 0.7));
    // With no girth there is no float, and the blade starts in the stipe.
    return growLeaf(node, way, 0.6, { ...habit, girth: 0, height: 0, spans: 12, damage: 0 }, stream).blade;
  });
  return { crown, fingers: growHoldfast(host, plant, stream), fronds, tuft };
}

export const leavesOf = (plants: readonly Thallus[]): Leaf[] =>
  plants.flatMap(({ fronds }) => fronds.flatMap(({ leaves }) => leaves));

type Slot = 'blade' | 'stem' | 'rock';

export function thallusShapes(kit: Kit<Slot>, organism: Organism, plant: Thallus): Record<string, Shape<Slot>> {
  const { tier } = kit;
  const limb = (knots: readonly Knot[], sides: number): Shape<Slot> =>
    tube(kit, organism, ringsOf(knots), { sides, caps: knots[knots.length - 1].radius ? 'both' : 'start' });

  const stems = [
    limb(kit.isFar ? [plant.crown[0], { ...plant.crown[3], radius: 0 }] : plant.crown, kit.isNear ? 8 : 5),
  ];
  for (const knots of kit.isFar ? [] : plant.fingers) {
    const end = knots[knots.length - 1];
    const tip = dome(end, vec.direction(knots[knots.length - 2].position, end.position), 1);
    stems.push(
      kit.isNear
        ? limb([...simplifyPath(knots, kit.count(3, 6)), ...tip], 5)
        : limb(simplifyPath([...knots, ...tip], 3), 3),
    );
  }
  const blades = plant.fronds.flatMap(({ stipe, leaves }) => {
    const knots = kit.isNear
      ? simplifyPath(stipe, kit.count(6, 14))
      : simplifyPath(stipe, kit.isFar ? 4 : 8).map((knot) => ({ ...knot, ribs: 0 }));
    stems.push(limb(knots, kit.isNear ? 8 : 3));
    return leaves.map(({ float, blade }) => {
      if (kit.isNear) stems.push(limb(float, kit.count(4, 6)));
      if (tier === 'middle') stems.push(limb([{ ...float[0], radius: 0 }, float[3], float[5]], 4));
      if (!kit.isFar) return bladeShape(kit, organism, blade);
      // With no float, the blade reaches back to the stipe.
      const [root, ...rest] = blade.stations;
      return bladeShape(kit, organism, { ...blade, stations: [{ ...root, position: float[0].position }, ...rest] });
    });
  });
  if (kit.isNear) blades.push(...plant.tuft.map((blade) => bladeShape(kit, organism, blade)));
  return { stems: kit.group(...stems).surface('stem'), blades: kit.group(...blades) };
}
