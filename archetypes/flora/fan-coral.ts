import {
  defineArchetype,
  hypot,
  type Kit,
  mix,
  noise,
  type Placement,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { fanLace, fanVeins } from '../surfaces/reef.js';
import { onBoulder, planBoulder, withRubble } from './boulder.js';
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
import { addRock, footingSurfaces } from './footing.js';
import { FLEXIBLE_GATES } from './gates.js';
import { FRAME, growLace, type Lace, type Node, radiusOf, SPREAD, veinsOf } from './lace.js';
import { netPainter } from './net.js';
import { patch, type Row } from './patch.js';
import { addSettlers, planSettlers } from './settlers.js';
import { type Knot, ringsOf, simplifyPath, tube } from './tube.js';

interface Fan extends Organism {
  readonly lace: Lace;
  /** How far the lace reaches, in each of `SECTORS` from left to right. */
  readonly extents: readonly number[];
  /** The height of the lace's base. */
  readonly crotch: number;
  readonly cup: number;
  readonly lean: number;
  readonly phase: number;
  /** Where it has died back: x, y and radius. */
  readonly blight: Vec3;
}

const TRUNK = 0.06;
const SECTORS = 96;
/** A vein that carries more than this is solid. */
const SOLID_LOAD = 45;

const sectorAt = (x: number, y: number): number =>
  Math.max(0, Math.min(SECTORS - 1, Math.floor(SECTORS * (0.5 + Math.atan2(x, y) / (2 * SPREAD)))));

function extentsOf({ nodes }: Lace): number[] {
  const extents = times(SECTORS, () => 0.05);
  for (const { x, y } of nodes) extents[sectorAt(x, y)] = Math.max(extents[sectorAt(x, y)], hypot(x, y));
  return extents;
}

/** Cups the plane, and folds it more the further out it grows. */
function bend({ cup, lean, phase, crotch }: Fan, x: number, y: number): Vec3 {
  const [squared, angle] = [x * x + y * y, Math.atan2(x, y + 0.15)];
  const folds = 0.11 * Math.sin(phase + 5.2 * angle) + 0.035 * squared * Math.sin(3 * phase + 11 * angle);
  return [x + lean * y * y, crotch + y, cup * (x * x + 0.35 * y * (y - 0.6)) + squared * folds];
}

function tissueAt({ extents, blight, phase }: Fan, x: number, y: number): Tissue {
  const [out, sector] = [hypot(x, y), sectorAt(x, y)];
  const extent = (extents[Math.max(0, sector - 1)] + extents[sector] + (extents[sector + 1] ?? 0.05)) / 3;
  const edge = smoothstep(0.11, 0, extent - out) * smoothstep(0.15, 0.45, out);
  const wander = noise(9 * x, 9 * y, phase);
  const life = smoothstep(0.55, 1.25, hypot(x - blight[0], y - blight[1]) / blight[2] + 0.7 * wander);
  const bands = 0.07 * Math.sin(26 * (extent - out) + 2 * wander);
  return {
    reach: TRUNK + out,
    growth: life * mix(0.14 + 0.62 * out + bands, 0.9, edge),
    life,
    glow: mix(0.15, 1, edge),
  };
}

/** The sheet that the net is clipped out of, in columns round the base. */
function card(kit: Kit, fan: Fan, columns: number, rows: number): Shape {
  const span = SECTORS / columns;
  const reaches = shares(columns).map((_, column) => {
    const beside = fan.extents.slice(Math.max(0, (column - 1) * span - 1), (column + 1) * span + 1);
    return Math.max(...beside) / Math.cos(SPREAD / columns) + 0.008;
  });
  const point = (vertex: Vertex): void => {
    const [angle, out] = [SPREAD * (2 * vertex.s - 1), vertex.t * reaches[Math.round(vertex.s * columns)]];
    const [x, y] = [Math.max(FRAME.left, Math.min(-FRAME.left, out * Math.sin(angle))), out * Math.cos(angle)];
    const [here, right, above] = [bend(fan, x, y), bend(fan, x + 1e-3, y), bend(fan, x, y + 1e-3)];
    vertex.moveTo(here);
    vertex.extra.set(vec.unit(vec.cross(vec.sub(right, here), vec.sub(above, here))));
    vertex.u = x - FRAME.left;
    vertex.v = y - FRAME.bottom;
    setMasks(vertex, fan, tissueAt(fan, x, y));
  };
  const rings = shares(rows).map((t): Row => [t * (1.3 - 0.3 * t), t < 0.3 ? 2 : 1]);
  return patch(kit, columns, rings, point);
}

/** It thins into the net at its end. */
const veinKnots = (fan: Fan, run: readonly Node[]): Knot[] =>
  run.map(({ x, y, load }, at) => {
    const tissue = tissueAt(fan, x, y);
    const taper = at === run.length - 1 ? 0 : 1.05;
    return {
      ...tissue,
      growth: 0,
      glow: 0,
      position: bend(fan, x, y),
      radius: taper * radiusOf(at ? load : run[1].load),
    };
  });

/** Rise, in trunks, and radius: from the pad that grips the ground up to the lace. */
// biome-ignore format: one profile
const FOOT = [[-1.6, 0.066], [-1.08, 0.062], [-0.88, 0.04], [-0.66, 0.026], [-0.35, 0.02]];

function veins(kit: Kit, fan: Fan): Shape[] {
  const foot = FOOT.map(
    ([rise, radius]): Knot => ({
      position: [0, fan.crotch + rise * TRUNK, 0],
      radius,
      reach: 0,
      growth: 0.2,
      life: smoothstep(-1.35, -0.8, rise),
      glow: 0,
    }),
  );
  return veinsOf(fan.lace, kit.isFar ? fan.lace.nodes.length / 1.5 : SOLID_LOAD).map((run, at) => {
    const knots = run.length > 1 ? veinKnots(fan, run) : [];
    const path = simplifyPath(knots, Math.ceil(knots.length * mix(0.12, 0.39, kit.detail)) + 1);
    const sides = kit.isFar ? 5 : at ? kit.count(3, run[1].load > 200 ? 8 : 5) : kit.count(6, 12);
    const prefix = at ? [] : kit.isFar ? [foot[1], foot[3]] : foot;
    return tube(kit, fan, ringsOf([...prefix, ...path]), { sides, caps: 'start' }).each((vertex) => {
      // The pad spreads in lobes.
      const lobes =
        1 + 0.4 * smoothstep(0.025, 0.06, hypot(vertex.x, vertex.z)) * noise(20 * vertex.x, fan.phase, 20 * vertex.z);
      if (vertex.y < fan.crotch - TRUNK / 2) [vertex.x, vertex.z] = [lobes * vertex.x, lobes * vertex.z];
    });
  });
}

/** The fan, and a younger one that has budded behind it. The two share their texels, so they differ little in size. */
function planLeaves(stream: Stream): Placement[] {
  const hand = stream.pick([-1, 1]);
  const normal = vec.unit([hand * stream.between(0.18, 0.3), 1, -stream.between(0.42, 0.55)]);
  return [
    { position: [0, 0, 0] },
    { position: [0, -0.25 * TRUNK, 0], normal, turn: stream.between(-4, 4), scale: 0.86 },
  ];
}

export const fanCoral = defineArchetype({
  name: 'fan-coral',
  description: 'A sea fan: a fine, folded net between branching veins, on a short trunk',
  class: 'flora',
  ...ORGANISM,
  gates: FLEXIBLE_GATES,
  parameters: {
    size: { description: 'About its height', unit: 'm', min: 0.4, max: 2.5, default: 1 },
    ...CORAL_PARAMETERS,
  },

  plan(values, random) {
    const stream = random('habit');
    const lace = growLace(values, random('growth'));
    const extents = extentsOf(lace);
    const rock = planBoulder([0, 0, 0], [0.15, 0.075, 0.12], random('rock'));
    const rocks = withRubble(rock, 2, 0.065, random('rubble'));
    const [, ground] = onBoulder(rock, vec.UP);
    const ailing = stream.pick([-1, 1]) * stream.between(0.6, 1.1);
    const out = 0.9 * extents[sectorAt(Math.sin(ailing), Math.cos(ailing))];
    return {
      ...planOrganism(values, {
        flex: FLEX.fan,
        longest: TRUNK + 0.96 * Math.max(...extents),
        harvest: [{ position: [0, ground + TRUNK / 2, 0], radius: 0.14 }],
        perch: ground,
        solid: values.solid,
        materialFamily: 'brittle-coral',
        growthAlgorithm:
          'Scattered points take their cheapest ways to the base, and veins thicken with what they carry.',
        joints: 'Each solid vein starts inside the one that it leaves; the net between them is one clipped card.',
        counts: { branches: lace.nodes.length - 1, crossLinks: lace.links.length },
      }),
      lace,
      extents,
      rocks,
      settlers: planSettlers(
        rocks,
        { height: 0.1, tufts: 6, weeds: ['gold'], clumps: 2, clear: 0.06, below: 0.07 },
        random('settlers'),
      ),
      leaves: planLeaves(random('leaves')),
      crotch: ground + TRUNK,
      cup: stream.between(0.3, 0.55) * mix(0.7, 1.3, values.current),
      lean: 0.2 * values.current,
      phase: stream.between(0, TAU),
      blight: [out * Math.sin(ailing), out * Math.cos(ailing), 1e-3 + 0.2 * Math.sqrt(values.damage)] as const,
      // A green net is lost against the water.
      hue: hueOf(values.hue, random('fan hue'), ['rose', 'violet', 'rose', 'violet', 'amber']),
      occlusionReach: values.size * 0.1,
      // The net is cut by the page, so no detail tile can sharpen it.
      texelDensity: 560 / values.size,
    };
  },

  surfaces: ({ biome, hue, lace, size }) => ({
    tissue: fanVeins(biome, hue),
    lace: fanLace(biome, hue, netPainter(lace, size)),
    ...footingSurfaces(biome, size, 'slate'),
  }),

  emit(plan, kit) {
    addRock(kit, plan, { boulders: plan.rocks, triangles: 440 });
    addSettlers(kit, plan);
    kit.part('veins', inMetres(kit.group(...veins(kit, plan)), plan));
    const [columns, rows] = kit.byTier([16, 4], [24, 7], [32, kit.count(4, 12)], [96, 40]);
    // The maps are baked from the first alone. All are turned about the crotch.
    const copies = plan.leaves.slice(0, kit.tier === 'source' ? 1 : undefined).map((leaf) => ({
      ...leaf,
      position: vec.scale(vec.along(leaf.position, vec.UP, plan.crotch - plan.drop), plan.size),
    }));
    const lace = inMetres(card(kit, plan, columns, rows), { ...plan, drop: plan.crotch });
    kit.part('lace', lace.surface('lace'), { copies });
  },
});
