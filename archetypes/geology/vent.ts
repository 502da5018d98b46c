import {
  type Block,
  clamp,
  defineArchetype,
  type ExposedPoint,
  mix,
  noise,
  type Stream,
  smoothstep,
  TAU,
  times,
  vec,
} from '../../src/authoring/index.js';
import { tubeWorm, ventCrust } from '../surfaces/vent.js';
import {
  buttress,
  chimneyAlong,
  MOUND,
  type Mouth,
  mound,
  type Node,
  pipe,
  planSpire,
  planTrunk,
  trunkAt,
} from './chimneys.js';
import { planColonies } from './colonies.js';
import { centresOf, erode, GROUND } from './family.js';
import { planTier } from './flanges.js';
import { openThroat } from './gates.js';
import { clip, pointsOf } from './polytope.js';
import { prism } from './rubble.js';
import { settleVent } from './vent-settlers.js';

/** Its pipes have many hard edges, so a triangle weighs more than a cliff's. */
const BUDGET = [14500, 7000, 1200, 250] as const;

const moundHeight = (radius: number): number => MOUND.height * clamp(1.25 - (1.3 * radius) / MOUND.radius);

function planPipes(trunk: readonly Node[], stream: Stream): Block[] {
  const count = 6;
  return times(count, (at) => {
    const y = mix(0.12, 0.66, at / count);
    const length = stream.between(0.14, 0.28) * (1 - 0.4 * y);
    const [foot, tip] = [trunkAt(trunk, y), trunkAt(trunk, y + length)];
    const way = vec.polar(at * 2.4 + stream.between(-0.5, 0.5), 1);
    const clear = tip.radius * stream.between(1.05, 1.25) + 0.008;
    return pipe(
      vec.along(foot.at, way, foot.radius * 0.9),
      vec.along(tip.at, way, clear),
      stream.between(0.016, 0.028) * (1 - 0.4 * y),
      stream,
    );
  });
}

/** Ribs round the trunk, and one under each spire, so that all of it flows down into the mound. */
function planButtresses(trunk: readonly Node[], spires: readonly (readonly Node[])[], stream: Stream): Block[] {
  const ribs = times(8, (at) =>
    buttress(
      trunkAt(trunk, stream.between(0.16, 0.34)),
      at * 2.4 + stream.between(-0.3, 0.3),
      stream.between(0.1, 0.16),
      stream,
    ),
  );
  const props = spires.map(([root, { at, radius }]) =>
    buttress({ at, radius: 0.5 * radius }, Math.atan2(at[2] - root.at[2], at[0] - root.at[0]), 0.03, stream),
  );
  return [...ribs, ...props.filter((_, spire) => spires[spire][0].at[1] < 0.3)].flat();
}

/** Lengths of fallen chimney, half sunk in the mound, and the stumps of dead ones. */
function planFallen(stream: Stream): Block[] {
  const fallen = times(24, (at) => {
    const out = stream.between(0.17, 0.3);
    const radius = at < 16 ? stream.between(0.032, 0.046) : stream.between(0.02, 0.03);
    const centre = vec.polar(at * 2.4 + stream.between(0, 1), out, moundHeight(out) + 0.4 * radius);
    const axis = vec.unit(vec.polar(stream.between(0, TAU), 1, stream.between(-0.3, 0.5)));
    return { points: pointsOf(clip(prism(centre, axis, radius, radius * stream.between(0.9, 2), 6, stream), GROUND)) };
  });
  const stumps = times(7, (at) => {
    const foot = vec.polar(at * 2.4 + stream.between(0, 1), stream.between(0.17, 0.25));
    const tip = vec.along(vec.scale(foot, 1.08), vec.UP, stream.between(0.11, 0.2));
    return pipe(foot, tip, stream.between(0.02, 0.03), stream);
  });
  return [...fallen, ...stumps];
}

/** 0 is as cold as the sea, about 0.8 is a lip, and 1 is the floor of a throat. */
function heatAt({ x, y, z }: ExposedPoint, mouths: readonly Mouth[], spread: number): number {
  let heat = 0;
  for (let index = 0; index < mouths.length; index++) {
    const { at, way, radius, depth } = mouths[index];
    const dx = x - at[0];
    const dy = y - at[1];
    const dz = z - at[2];
    const below = -(dx * way[0] + dy * way[1] + dz * way[2]);
    const aside = Math.sqrt(Math.max(0, dx * dx + dy * dy + dz * dz - below * below));
    // Every other spire is choking, and has cooled almost to its lip.
    const reach = spread * radius * (index % 2 ? 0.35 : 1.15);
    const outside = 0.8 / (1 + (Math.abs(below) + 1.5 * Math.max(0, aside - 1.5 * radius)) / reach);
    const inThroat = aside < 0.72 * radius && below > 0 && below < depth + 0.3 * radius;
    heat = Math.max(heat, inThroat ? mix(0.8, 1, Math.min(1, below / depth)) : outside);
  }
  return heat;
}

export const vent = defineArchetype({
  name: 'vent',
  description: 'A hydrothermal chimney with side spires, shelves and tube worms',
  class: 'geology',
  surface: 'rock',
  levels: 'collapse',
  maskAlpha: 'heat: 0 is as cold as the sea, 0.8 is a lip, and above that are clefts and the throat',
  gates: [openThroat],
  parameters: {
    height: { description: 'To its mouth', unit: 'm', min: 2, max: 12, default: 4.5 },
    spires: { description: 'Side chimneys, at most', min: 2, max: 4, default: 4, whole: true },
    heat: {
      description: 'How far the black and white zones and the glow reach from each mouth',
      min: 0,
      max: 1,
      default: 0.5,
    },
  },

  plan({ height, spires, heat }, random) {
    const form = random('form');
    const leaning = form.pick([0, TAU / 2]) + form.between(-0.9, 0.5);
    const trunk = planTrunk(form.between(0.095, 0.155), vec.polar(leaning, form.between(0.02, 0.22)), form);
    const side = random('spires');
    const count = side.integer(Math.max(2, spires - 2), spires);
    const start = leaning + TAU / 2 + side.between(-0.4, 0.4);
    // On some, the lowest spire has grown into a second chimney.
    const isTwin = side.chance(0.45);
    const branches = times(count, (spire) => {
      const y = mix(0.03, 0.46, (spire + side.between(0, 0.6)) / count);
      const length = isTwin && !spire ? side.between(0.55, 0.72) : side.between(0.28, 0.5) * (1 - 0.6 * y);
      const bearing = start + spire * 2.4;
      const path = planSpire(trunk, y, bearing, length, side);
      return { path, ...chimneyAlong(path, bearing, side) };
    });
    const chimneys = [chimneyAlong(trunk, form.between(0.6, 1.7), form), ...branches];
    const ledge = random('shelves');
    const shelves = times(ledge.integer(4, 5), (at) => {
      const y = 0.22 + 0.1 * at + ledge.between(0, 0.04);
      return planTier(trunk, y, start + 3.6 + at * 2.4, ledge.between(0.085, 0.13) * (1 - 0.08 * at), ledge);
    }).flat();
    const mouths = chimneys.map(({ mouth }) => mouth);
    const plumes = mouths.map(({ at, way }, index) => [
      index ? `Plume_${index}` : 'Plume',
      { position: vec.scale(at, height), forward: way },
    ]);
    const heaps = mound(random('mound'));
    const life = random('life');
    const perchesOn = (blocks: readonly Block[], count: number) =>
      planColonies(centresOf(blocks, height), count, life, [0.4, 1.2]);
    return {
      height,
      mouths,
      spread: mix(5, 12, heat),
      fire: mix(0.82, 1, heat),
      seed: random('weather').integer(0, 9999),
      blocks: [
        ...chimneys.flatMap(({ blocks }) => blocks),
        ...planPipes(trunk, random('pipes')),
        ...planButtresses(
          trunk,
          branches.map(({ path }) => path),
          random('ribs'),
        ),
        ...shelves,
        ...heaps,
        ...planFallen(random('fallen')),
      ],
      hollows: chimneys.flatMap(({ hollows }) => hollows),
      perches: {
        mound: perchesOn(heaps, 16),
        shelves: perchesOn(shelves, 50),
        walls: perchesOn(
          chimneys.flatMap(({ blocks }) => blocks),
          90,
        ),
      },
      anchors: Object.fromEntries(plumes),
      budgets: BUDGET,
      occlusionReach: height * 0.1,
      pageSize: height < 6 ? 1024 : undefined,
      collision: { ignore: ['worms', 'spirelets'] },
    };
  },

  surfaces: () => ({ crust: ventCrust, worms: tubeWorm }),

  emit({ height, blocks, hollows, mouths, spread, fire, seed, perches }, kit) {
    const weathering = { seed, scale: 0.42, nicks: 0.011, scars: 0.009, axis: vec.UP, flattening: 1.5 };
    const weather = (point: ExposedPoint): void => {
      const { x, y, z } = point;
      // The core shows between the pipes, and where two of them touch its heat leaks up their joint.
      const joint = smoothstep(-0.15, -0.45, point.ridge) * smoothstep(0.55, 0.25, Math.abs(point.ny));
      const core = fire * Math.max(0.95 * smoothstep(0, 0.8, point.alpha), joint);
      const heat = heatAt(point, mouths, spread);
      // The wall is thin at a mouth, so there it is ragged in height and hardly in girth.
      const wall = smoothstep(0.8, 0.6, heat);
      erode(point, weathering);
      point.y += 0.012 * (1 - wall) * noise(x * 38, 0, z * 38, seed + 3);
      // Old leaks have left runs of ochre and white down the walls.
      const leak = smoothstep(-0.6, 0.5, noise(x * 13, y * 4, z * 13, seed + 4)) * smoothstep(0.02, 0.16, y);
      const open =
        smoothstep(-0.25, 0.2, noise(x * 7, y * 5, z * 7, seed + 6) + 2.2 * heat - 0.3) * smoothstep(0.06, 0.14, y);
      point.alpha = Math.max(0.46 * leak * wall, heat, open * core);
      point.green = 0.6 * point.alpha;
    };
    const triangles = BUDGET[0];
    const crust = kit
      .blocks(blocks, { hollows, tolerance: 0.001, triangles, rounding: 0.4, ground: 0, weather })
      .scale(height);
    kit.part('chimney', crust);
    settleVent(
      kit,
      crust,
      perches,
      mouths.map(({ at }) => vec.scale(at, height)),
      height,
    );
  },
});
