import {
  defineArchetype,
  type Kit,
  mix,
  power,
  type Shape,
  type Stream,
  smoothstep,
  TAU,
  type Vec3,
} from '../../src/index.js';
import { reefRock, rootBark } from '../surfaces/index.js';
import { boulderShape, onBoulder, planBoulder } from './boulder.js';
import { bouldersOnGround, crawl, type Host, melt, type Strand } from './crawl.js';
import { FLEX, inMetres, LIFE_PARAMETERS, type Life, ORGANISM, type Organism, settle, tierOf } from './family.js';
import { fewest, type Knot, ringsOf, tube } from './tube.js';
import { along, distance, jitter, minus, polar, shares, turned, UP, unit } from './vectors.js';

const CORE = 0.045;

interface Crown {
  readonly foot: Vec3;
  readonly height: number;
}

const onAxis = ({ foot }: Crown, y: number): Vec3 => [foot[0], y, foot[2]];

function growStrands(
  ground: Host,
  crown: Crown,
  { age, current }: Life,
  stream: Stream,
): { mains: Strand[]; forks: Strand[] } {
  const host: Host = (point) =>
    melt(ground(point), Math.max(distance(point, onAxis(crown, point[1])) - CORE, -point[1]), 0.11);
  const count = Math.round(mix(5, 7, age) + stream.between(-0.4, 0.49));
  const [start, twist] = [stream.between(0, TAU), stream.pick([-1, 1]) * stream.between(0.2, 0.36)];
  const mains: Strand[] = [];
  const forks: Strand[] = [];
  for (let at = 0; at < count; at++) {
    const bearing = start + (TAU * (at + stream.between(-0.12, 0.12))) / count;
    const rise = crown.height * stream.between(0.84, 1.08);
    const [phase, girth] = [stream.between(0, TAU), 0.035 * stream.between(0.82, 1.15) * Math.sqrt(6 / count)];
    const length = rise + stream.between(0.4, 0.52) * (1 - 0.2 * current * Math.cos(bearing));
    // The first two steer across each other.
    const bias = [0.5, -0.5][at] ?? stream.between(-0.25, 0.25);
    const clear = rise / length;
    const course = {
      from: along(onAxis(crown, crown.foot[1] + rise), polar(bearing, 1), CORE),
      origin: crown.foot,
      length,
      steps: 30,
      veer: (share: number) =>
        mix(twist, bias + 0.5 * Math.sin(phase + 12 * share), smoothstep(0.8 * clear, 1.5 * clear, share)),
      section: (share: number) => ({
        radius:
          girth *
          mix(0.75, 1, smoothstep(0, clear, share)) *
          mix(1, 0.42, smoothstep(0.6 * clear, 1.1, share)) *
          (1 + 0.1 * Math.sin(phase + 33 * share)),
        tall: mix(1, 0.8, share) + 0.6 * smoothstep(0.22, 0, Math.abs(share - clear)),
        growth: 0.3 * share * share,
        glow: 0.6 * smoothstep(0.5, 1, share),
      }),
      stand: (share: number) => mix(0.15, 0.55, smoothstep(0, clear, share)),
    };
    mains.push(crawl(host, course, mains));
  }
  for (let at = 0; at < count + 3; at++) {
    const parent = mains[at % count];
    const node = at < count ? stream.integer(13, 16) : stream.integer(19, 21);
    const [side, phase] = [(at + Math.floor(at / count) * (count + 1)) % 2 ? 1 : -1, stream.between(0, TAU)];
    const girth = parent.knots[node].radius * 0.72;
    const course = {
      from: parent.track[node],
      origin: crown.foot,
      length: stream.between(0.2, 0.29) * (at < count ? 1 : 0.65),
      steps: 16,
      veer: (share: number) => side * mix(0.95, 0.35, share) + 0.5 * share * Math.sin(phase + 10 * share),
      section: (share: number) => ({
        radius: mix(girth, 0.0105, power(share, 0.7)),
        tall: 0.9,
        growth: 0.1 + 0.2 * share,
        glow: 0.6 * share,
      }),
      stand: () => 0.55,
    };
    const fork = crawl(host, course, [...mains.filter((main) => main !== parent), ...forks]);
    const offset = minus(parent.knots[node].position, fork.knots[0].position);
    for (const [step, knot] of fork.knots.entries())
      fork.knots[step] = { ...knot, position: along(knot.position, offset, smoothstep(6, 0, step)) };
    forks.push(fork);
  }
  return { mains, forks };
}

/** A strand's end spreads into a pad, pressed flat on the host. */
function padded({ knots, track }: Strand): Knot[] {
  const end = knots[knots.length - 1];
  const ground = track[track.length - 1];
  const heading = unit(minus(ground, track[track.length - 2]));
  const spread = 1.5 * end.radius + 0.016;
  const pad = [
    [0.5, 0.8],
    [0.95, 1],
    [1.35, 0.72],
    [1.55, 0],
  ].map(([ahead, width]) => ({
    ...end,
    position: along(along(ground, heading, ahead * spread), end.up ?? UP, 0.1 * spread * width),
    radius: width * spread,
    tall: 0.3,
    growth: 0.3,
    glow: 1,
  }));
  return [...knots, ...pad];
}

/** A strand's top is snapped off, and stands free of the rest. */
function splintered(knots: readonly Knot[], { foot }: Crown, damage: number): Knot[] {
  const [top] = knots;
  const way = unit(along(unit(minus(top.position, knots[1].position)), top.up ?? UP, 0.15));
  const tip = [
    [0.3, 0.6],
    [mix(1.2, 3.4, damage), 0],
  ].map(([rise, width]) => ({
    ...top,
    position: along(along(top.position, way, rise * top.radius), top.up ?? UP, 0.7 * (1 - width) * top.radius),
    radius: width * top.radius,
    growth: 0.7,
    life: 1 - Math.min(1, 3 * damage),
  }));
  return [...tip.reverse(), ...knots].map((knot) => ({ ...knot, reach: Math.max(0, knot.position[1] - foot[1]) }));
}

function growRootlet(strand: Strand, stream: Stream): Knot[] {
  const at = stream.integer(Math.round(strand.knots.length * 0.4), strand.knots.length - 3);
  const root = strand.knots[at];
  const normal = root.up ?? UP;
  const ahead = unit(minus(strand.track[at + 1], strand.track[at]));
  const curl = along(jitter(stream, 0.4), normal, -0.75);
  const length = root.radius + stream.between(0.035, 0.065);
  let way = unit(along(turned(ahead, normal, stream.pick([-1, 1]) * stream.between(0.8, 1.4)), normal, 0.6));
  let { position } = root;
  return shares(3).map((share) => {
    const knot = {
      position,
      radius: [0.0085, 0.0052, 0.0036, 0][Math.round(share * 3)],
      reach: share * length,
      growth: mix(root.growth, 0.6, share),
      life: 1,
      glow: share,
    };
    position = along(position, way, length / 3);
    way = unit(along(way, curl, 0.8));
    return knot;
  });
}

interface Tangle extends Organism {
  readonly core: readonly Knot[];
  readonly trunks: readonly Knot[][];
  readonly forks: readonly Knot[][];
  readonly rootlets: readonly Knot[][];
}

function nearLimbs<Slot extends string>(kit: Kit<Slot>, tangle: Tangle): Shape<Slot>[] {
  const { core, trunks, forks, rootlets } = tangle;
  const middle = tierOf(kit) === 'middle';
  // Sides and spans of a strand, then of a fork.
  const [sides, spans, forkSides, forkSpans] = middle
    ? [5, Math.floor(116 / trunks.length), 4, trunks.length > 6 ? 7 : 8]
    : [kit.count(6, 8), kit.count(12, 28), 6, kit.count(7, 12)];
  return [
    tube(kit, tangle, ringsOf(core), { sides, caps: 'both' }),
    ...trunks.map((knots) => tube(kit, tangle, ringsOf(fewest(knots, spans)), { sides })),
    ...forks.map((knots) => tube(kit, tangle, ringsOf(fewest(knots, forkSpans)), { sides: forkSides, caps: 'start' })),
    ...(middle ? [] : rootlets).map((knots) => tube(kit, tangle, ringsOf(knots), { sides: 4, caps: 'start' })),
  ];
}

/** The crown is one stump, and strands start at its flare. */
function farLimbs<Slot extends string>(kit: Kit<Slot>, tangle: Tangle): Shape<Slot>[] {
  const { core, trunks, forks } = tangle;
  const top = core[core.length - 1];
  const stump = [
    { ...core[0], radius: 2.6 * CORE },
    { ...core[2], radius: 1.6 * CORE },
    { ...top, position: along(top.position, UP, 0.38 * top.reach), radius: 1.55 * CORE, reach: tangle.longest },
  ];
  // Round, and free to turn: a limb of three sides that twisted would turn inside out.
  const stick = (knots: readonly Knot[], spans: number): Shape<Slot> => {
    const round = knots
      .toSpliced(-4, 2)
      .slice(0, -1)
      .map((knot, at) => ({
        ...knot,
        position: along(knot.position, knot.up ?? UP, 0.05 * knot.radius),
        radius: knot.radius * Math.sqrt(knot.tall ?? 1),
        up: at ? undefined : knot.up,
        tall: 1,
      }));
    const end = { ...round[round.length - 1], radius: 1.35 * round[round.length - 2].radius };
    return tube(kit, tangle, ringsOf(fewest(round.with(-1, end), spans)), { sides: 3, caps: 'both' });
  };
  return [
    tube(kit, tangle, ringsOf(stump), { sides: 5, caps: 'both' }),
    ...trunks.map((knots) =>
      stick(
        knots.filter(({ reach }) => reach < 0.55 * top.reach),
        trunks.length > 5 ? 4 : 5,
      ),
    ),
    ...forks.slice(0, trunks.length).map((knots) => stick(knots, trunks.length > 6 ? 1 : 2)),
  ];
}

export const roots = defineArchetype({
  name: 'roots',
  description: 'A twisted crown whose roots flare over a boulder, cross, and end in pads',
  class: 'flora',
  ...ORGANISM,
  parameters: {
    size: { description: 'About its spread', unit: 'm', min: 0.6, max: 5, default: 1.8 },
    ...LIFE_PARAMETERS,
  },

  plan(values, random) {
    const stream = random('habit');
    const rock = planBoulder(
      [0, 0, 0],
      [stream.between(0.24, 0.31), stream.between(0.15, 0.23), stream.between(0.22, 0.27)],
      random('rock'),
    );
    const foot = onBoulder(rock, polar(stream.between(0, TAU), 0.2, 1));
    const crown = { foot, height: stream.between(0.17, 0.27) };
    const { mains, forks } = growStrands(bouldersOnGround([rock]), crown, values, random('growth'));
    const strands = [...mains, ...forks];
    const hairs = random('rootlets');
    const trunks = mains.map((main) => splintered(padded(main), crown, values.damage));
    const core = shares(3).map(
      (share): Knot => ({
        position: onAxis(crown, foot[1] + mix(-0.04, 0.76 * crown.height, share)),
        radius: CORE * mix(1.9, 1, power(share, 0.5)),
        reach: share * 0.76 * crown.height,
        growth: 0,
        life: share < 1 ? 1 : 0,
        glow: 0,
      }),
    );
    return {
      ...settle(values, {
        flex: FLEX.wood,
        longest: Math.min(...trunks.map((knots) => knots[0].reach)),
        harvest: [{ position: along(foot, UP, 0.06), radius: 0.16 }],
        materialFamily: 'root',
        growthAlgorithm: 'Strands wind down the crown and creep over the host, riding over those that they meet.',
        joints:
          'Strands are buried in the crown, and forks and rootlets in their strand. A pad is one surface with its strand.',
        counts: {
          strands: mains.length,
          forks: forks.length,
          crossings: strands.filter(({ crosses }) => crosses).length,
        },
      }),
      rock,
      foot,
      lean: 1.3 * values.current,
      core,
      trunks,
      forks: forks.map(padded),
      rootlets: Array.from({ length: 24 }, (_, at) => growRootlet(strands[at % strands.length], hairs)),
      occlusionReach: values.size * 0.1,
    };
  },

  surfaces: ({ biome }) => ({ bark: rootBark(biome), rock: reefRock(biome) }),

  emit(plan, kit) {
    const tier = tierOf(kit);
    const [sides, rows] = { far: [8, 2], middle: [16, 4] }[tier as string] ?? [2 * kit.count(8, 16), kit.count(4, 10)];
    kit.part('rock', inMetres(boulderShape(kit, plan.rock, sides, rows), plan.size).surface('rock'));
    const limbs = tier === 'far' ? farLimbs(kit, plan) : nearLimbs(kit, plan);
    const leaning = kit.group(...limbs).each((vertex) => {
      vertex.x += plan.lean * power(vertex.y - plan.foot[1], 2);
    });
    kit.part('roots', inMetres(leaning, plan.size));
  },
});
