import {
  anyOf,
  type Block,
  collider,
  defineArchetype,
  type ExposedPoint,
  mix,
  radians,
  type Shape,
  type Stream,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { settledStone } from '../surfaces/stone.js';
import { thatchSurface } from '../surfaces/thatch.js';
import { type Bedding, crackThrough, type Mass, planBedding, quarry } from './beds.js';
import type { Colony } from './colonies.js';
import { bend, centresOf, erode, GROUND } from './family.js';
import { notBlob, openPassage } from './gates.js';
import { centreOf, clipAll, offsetPlane, type Plane, planeThrough, pointsOf, toward, trianglesOf } from './polytope.js';
import { footOf, planRubble } from './rubble.js';
import { settle } from './settlers.js';
import { addThatch, planThatch } from './thatch.js';

/** The size of its beds, beside a boulder's. */
const SCALE = 0.42;
/** What ledges and swellings together can add to a mass. */
const CLEARANCE = 0.04;

/** Of its width: how far the whole is bent. */
const BEND = 0.016;

/** Degrees. Its triangles are large beside a diver, so only the sharpest edges between them show. */
const SEA_WORN = 65;

/** Of its width: the height of a tuft of weed. */
const WEED = 0.062;

type Range = readonly [least: number, most: number];

/** Half the opening, the heights of its wall, vault and roof, and the bulk of the greater and the lesser pier. */
type Layout = Record<'half' | 'spring' | 'vault' | 'roof' | 'great' | 'lesser', Range>;

// biome-ignore format: a layout to a line
const LAYOUTS = {
  tower: { half: [0.16, 0.21], spring: [0.21, 0.27], vault: [0.13, 0.18], roof: [0.15, 0.22], great: [0.7, 1], lesser: [0, 0.4] },
  bridge: { half: [0.26, 0.31], spring: [0.21, 0.23], vault: [0.1, 0.13], roof: [0.11, 0.14], great: [0.2, 0.45], lesser: [0, 0.2] },
  window: { half: [0.13, 0.15], spring: [0.33, 0.39], vault: [0.14, 0.18], roof: [0.14, 0.19], great: [0.5, 0.7], lesser: [0.35, 0.6] },
} satisfies Record<string, Layout>;
const FORMS = ['tower', 'bridge', 'window'] as const;

interface Span {
  /** Half the opening's width, and half the rock's depth. */
  readonly half: number;
  readonly depth: number;
  /** The heights at which the vault springs and closes, and of the rock above it. */
  readonly spring: number;
  readonly crown: number;
  readonly top: number;
}

/** A pier, the haunch that it carries and the foot that it stands on. `side` is -1 or 1, and `bulk` 0 to 1. */
function planLeg(
  { half, depth, spring, crown, top }: Span,
  side: number,
  bulk: number,
  up: Vec3,
  stream: Stream,
): Mass[] {
  const face = ([x, y, z]: Vec3, [nx, ny, nz]: Vec3): Plane => planeThrough([x * side, y, z], [nx * side, ny, nz]);
  const outer = half + mix(0.21, 0.36, bulk);
  const deep = depth * mix(0.95, 1.35, bulk);
  const lean = (): number => stream.between(0.08, 0.22);
  const ends = (make: (end: number) => Plane): Plane[] => [1, -1].map(make);
  const pier = [
    face([half, spring, 0], [-1, -0.17, 0]),
    face([outer, 0, 0], [1, mix(0.2, 0.14, bulk), stream.between(-0.2, 0.2)]),
    ...ends((end) => face([half + 0.11, 0, end * deep], [stream.between(-0.9, -0.55), lean(), end])),
    ...ends((end) => face([outer - 0.05, 0, end * deep * 0.8], [stream.between(0.6, 1), lean() + 0.1, end])),
    planeThrough([side * (half + 0.1), mix(crown + 0.02, top + 0.12, bulk), 0], up),
  ];
  const haunch = [
    face([half, spring, 0], [spring - crown, -0.8 * half, 0]),
    face([half + 0.11, spring, 0], [1, -0.1, 0]),
    face([0.05 * half, crown, 0], [-1, 0, 0]),
    ...ends((end) => face([half, spring, end * depth * 0.6], [-0.45, -0.25, end])),
    planeThrough([side * half, crown + 0.05, 0], up),
  ];
  const foot = [
    face([half - 0.005, 0, 0], [-1, 0.5, 0]),
    face([outer + 0.04, 0, 0], [1, 0.9, stream.between(-0.3, 0.3)]),
    ...ends((end) => face([half + 0.08, 0, end * (deep + 0.08)], [-0.45, 0.9, end])),
    ...ends((end) => face([outer, 0, end * (deep + 0.03)], [0.7, 1, end])),
    planeThrough([side * outer * 0.8, stream.between(0.06, 0.11), 0], up),
  ];
  return [{ planes: pier }, { planes: haunch }, { planes: foot }];
}

/** The roof, whose brow hangs out over the front. It is thickest toward the `heavy` side. */
function planRoof({ half, depth, crown, top }: Span, heavy: number, { normal }: Bedding, stream: Stream): Mass {
  const planes = [
    planeThrough([0, crown, 0], [0, -1, 0]),
    planeThrough([0, top, 0], normal),
    planeThrough([0, crown, depth * 0.85], [stream.between(-0.15, 0.15), -0.75, 1]),
    planeThrough([0, top, depth + 0.05], [heavy * stream.between(-0.3, -0.1), 0.3, 1]),
    planeThrough([0, crown, -depth * 0.95], [stream.between(-0.15, 0.15), 0.1, -1]),
    planeThrough([heavy * (half + 0.16), crown, 0], [heavy, 0.15, 0.35]),
    planeThrough([-heavy * (half + 0.11), crown, 0], [-heavy, 0.35, 0.2]),
    planeThrough([-heavy * half * 0.3, top, 0], [-heavy * 0.45, 1, 0]),
  ];
  return { planes };
}

/** What is left of the beds that lay over the roof: a crag toward the `heavy` side, which breaks the level skyline. */
function planCrag({ half, depth, top }: Span, heavy: number, { normal }: Bedding, stream: Stream): Mass {
  const middle = heavy * half * stream.between(0.5, 0.9);
  const base = top - 0.06;
  const planes = [
    planeThrough([middle, base, 0], [0, -1, 0], true),
    planeThrough([middle, top + stream.between(0.07, 0.11), 0], normal),
    planeThrough([middle + heavy * 0.15, base, 0], [heavy, 0.3, stream.between(-0.3, 0.3)]),
    planeThrough([middle - heavy * 0.24, base, 0], [-heavy, 1.1, stream.between(-0.3, 0.3)]),
    ...[1, -1].map((end) => planeThrough([middle, base, end * depth * 0.85], [stream.between(-0.3, 0.3), 0.35, end])),
  ];
  return { planes };
}

/** A mass as jointed beds. It is set back, and most on its underside, so that no ledge reaches into the passage. */
function quarried({ planes }: Mass, bedding: Bedding, stream: Stream): Block[] {
  const within = planes.map((plane) =>
    offsetPlane(plane, plane.sealed ? 0 : plane.normal[1] < -0.3 ? -1.3 * BEND : -0.3 * BEND),
  );
  const middle = centreOf(clipAll([...planes, GROUND]));
  const crack = crackThrough(vec.add(middle, stream.jitter(0.05)), stream.pick(bedding.jointSets), stream);
  return quarry({ planes: within, cracks: [crack] }, bedding, stream);
}

/** Places for life to try: first on the passage's walls, and then round its mouths, where the current is funnelled. */
function planPerches({ half, depth, spring, top }: Span, size: number, stream: Stream): Colony[] {
  const colony = (target: Vec3, bearing: number): Colony => ({
    target: vec.scale(target, size),
    way: toward(bearing, stream.between(-0.05, 0.3)),
    turn: stream.between(0, TAU),
    vigour: stream.between(0.7, 1),
  });
  const onWalls = times(6, (at) =>
    colony(
      [(at % 3 === 2 ? 1 : -1) * (half + 0.02), spring * stream.between(0.7, 1.25), depth * stream.between(-0.1, 0.5)],
      at % 3 === 2 ? 2.2 : 0.9,
    ),
  );
  const roundMouths = times(64, (at) => {
    const [angle, out] = [Math.PI * ((0.2 + 0.382 * at) % 1), stream.between(0, 0.12)];
    const target: Vec3 = [(half + 0.07 + out) * Math.cos(angle), (top - 0.1 + out) * Math.sin(angle), 0];
    return colony(target, (at % 4 === 3 ? -1 : 1) * stream.between(1.1, 1.9));
  });
  return [...onWalls, ...roundMouths];
}

export const caveArch = defineArchetype({
  name: 'cave-arch',
  description: 'A sea-worn limestone arch with an overhanging brow and a passage along Z',
  class: 'geology',
  surface: 'rock',
  levels: 'collapse',
  maskAlpha: "each bed's stone, from soft and dark to hard and pale",
  gates: [notBlob, openPassage],
  parameters: {
    form: anyOf('One great pier, a long low span, or a tall slot; with "any" the seed picks', FORMS),
    size: { description: 'About its width', unit: 'm', min: 9, max: 24, default: 11 },
    depth: { description: 'Along the passage, as a share of its width', min: 0.22, max: 0.6, default: 0.32 },
  },

  plan({ form: wanted, size, depth }, random) {
    const name = random('layout').choose(wanted, FORMS);
    const layout: Layout = LAYOUTS[name];
    const form = random('form');
    const spring = form.between(...layout.spring);
    const crown = spring + form.between(...layout.vault);
    const span: Span = {
      half: form.between(...layout.half),
      depth: depth / 2,
      spring,
      crown,
      top: crown + form.between(...layout.roof),
    };
    const heavy = form.pick([-1, 1]);
    const bedding = planBedding(
      random('beds'),
      form.between(6, 13),
      (heavy > 0 ? TAU / 2 : 0) + radians(form.between(-50, 50)),
      SCALE,
    );
    const great = planLeg(span, heavy, form.between(...layout.great), bedding.normal, form);
    const lesser = planLeg(span, -heavy, form.between(...layout.lesser), bedding.normal, form);
    const masses = [...great, ...lesser, planRoof(span, heavy, bedding, form), planCrag(span, heavy, bedding, form)];
    const solids = masses.map(({ planes }) => clipAll([...planes, GROUND]));
    const blocks = solids.map((solid) => ({ points: pointsOf(solid) }));

    const fallen = random('rubble');
    const heaps = [0.55, TAU / 2 - 0.55, fallen.pick([-0.5, TAU / 2 + 0.5])];
    const rubble = planRubble(
      { count: 18, radius: 0.045, shape: 'slab', heaps, foot: (at) => footOf(blocks, at) },
      fallen,
    ).filter(({ points }) => points.every(([x]) => Math.abs(x) > span.half - CLEARANCE / 4));

    // The masses are convex, and all lie clear of the passage, so they are the colliders.
    const hulls = solids.map((solid) =>
      collider.convex(
        pointsOf(solid).map((point) => vec.scale(point, size)),
        trianglesOf(solid),
      ),
    );
    const clear = vec.scale([2 * (span.half - CLEARANCE - 0.005), spring - 0.005, depth + 0.2], size);
    const passage = { ...collider.box([0, clear[1] / 2, 0], clear), trigger: true };
    const mouth = (end: number) => ({
      position: vec.polar(TAU / 4, (end * clear[2]) / 2),
      forward: [0, 0, end] as const,
    });
    return {
      size,
      stones: masses.flatMap((mass) => quarried(mass, bedding, form)),
      rubble,
      weathering: {
        seed: random('weather').integer(0, 9999),
        scale: 0.5,
        nicks: 0.018,
        scars: 0.016,
        axis: bedding.normal,
        flattening: 2,
      },
      settlement: {
        community: ['pipes', 'rods', 'shelves'] as const,
        scale: size / 2.8,
        colonies: 4,
        tries: planPerches(span, size, random('life')),
      },
      thatch: planThatch(centresOf(blocks, size), WEED * size, random('thatch')),
      clear,
      crease: SEA_WORN,
      grain: bedding.grain,
      occlusionReach: size * 0.06,
      anchors: { Front: mouth(1), Back: mouth(-1) },
      collision: { fit: 'none', shapes: [...hulls, passage] } as const,
      facts: { form: name, passageWidth: Number(clear[0].toFixed(2)), passageHeight: Number(clear[1].toFixed(2)) },
    };
  },

  surfaces: ({ thatch }) => ({ stone: settledStone('reef', 2), weed: thatchSurface(thatch.side) }),

  emit({ size, stones, rubble, weathering, settlement, thatch, clear }, kit) {
    const weather = (point: ExposedPoint): void => erode(point, weathering);
    const carve = (blocks: readonly Block[], triangles: number): Shape =>
      kit
        .blocks(blocks, { tolerance: 0.0015, triangles, rounding: 0.9, ground: 0, weather })
        .each((vertex) => bend(vertex, BEND, weathering.seed))
        .scale(size);
    const body = carve(stones, 13000);
    kit.part('arch', body);
    kit.part('rubble', carve(rubble, 700));
    const isOpen = ([x, y]: Vec3, metres: number): boolean =>
      Math.max(y - clear[1], Math.abs(x) - clear[0] / 2) > 0.7 * metres;
    settle(kit, body, settlement, isOpen);
    addThatch(kit, body, thatch, isOpen);
  },
});
