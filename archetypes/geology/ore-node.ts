import {
  anyOf,
  type Block,
  clamp,
  defineArchetype,
  type ExposedPoint,
  mix,
  type Stream,
  smoothstep,
  TAU,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { HEART, MINERALS, OPAQUE, oreSurfaces } from '../surfaces/ore.js';
import type { Crystal } from './crystals.js';
import { BUDGETS, erode, GROUND } from './family.js';
import { notBlob, oreReads } from './gates.js';
import { cutBody } from './outcrop.js';
import {
  centreOf,
  chipped,
  clip,
  clipAll,
  flipPlane,
  offsetPlane,
  type Plane,
  type Polytope,
  planeThrough,
  pointsOf,
  thinnestOf,
} from './polytope.js';
import { footOf, planRubble } from './rubble.js';
import { type Brood, planCrystals, type Seam, VEIN } from './seam.js';

/** How far the vein lies below the host's surface. */
const RECESS = 0.058;
/** Crystals longer than these have a heart, chamfers, veils and steps. */
const HEARTED = 0.08;
const CHAMFERED = 0.15;
const VEILED = 0.25;
const STEPPED = 0.28;

/** The most triangles of one that is drawn many times. */
const SMALL_CRYSTAL = { crystal: 22, vein: 12 };

/** Degrees. A chamfer must not shade into the faces beside it. */
const CRYSTAL_CREASE = 24;

const over = ({ normal, offset }: Plane, { x, y, z }: ExposedPoint): number =>
  x * normal[0] + y * normal[1] + z * normal[2] - offset;

/** A face of the body as one piece has it: set back, and a little turned about the piece's middle. */
function askew(plane: Plane, piece: Polytope, stream: Stream): Plane {
  const middle = centreOf(piece);
  const depth = plane.offset - vec.dot(middle, plane.normal) - stream.between(0.005, 0.04);
  return planeThrough(vec.along(middle, plane.normal, depth), vec.add(plane.normal, stream.jitter(0.14)));
}

/** A body cracked into blocks that stand a little in and out, round a whole heart. */
function shatter(planes: readonly Plane[], stream: Stream): Block[] {
  let pieces: Polytope[] = [clipAll([...planes, GROUND])];
  for (let round = 0; round < 4; round++) {
    pieces = pieces.flatMap((piece) => {
      if (thinnestOf(piece) < 0.19) return [piece];
      const crack = planeThrough(
        vec.add(centreOf(piece), stream.jitter(0.06)),
        vec.polar(stream.between(0, TAU), 1, round === 1 ? 2 : 0.2),
        true,
      );
      return [crack, flipPlane(crack)].map((side) => clip(piece, offsetPlane(side, 0.004)));
    });
  }
  return pieces
    .map((piece) =>
      clipAll(
        planes.map((plane) =>
          plane.sealed ? offsetPlane(plane, -stream.between(0, 0.008)) : askew(plane, piece, stream),
        ),
        piece,
      ),
    )
    .filter((piece) => thinnestOf(piece) > 0.03)
    .map((piece) => ({ points: pointsOf(chipped(piece, stream, 10, 0.04)) }));
}

/** Sets alpha to how far along its crystal a point lies. */
function shadeCrystal(point: ExposedPoint, { centre, normal, walls }: Seam): void {
  let outside = -1;
  for (let at = 0; at < walls.length; at++) outside = Math.max(outside, over(walls[at], point));
  const aside =
    (point.x - centre[0]) * normal[0] + (point.y - centre[1]) * normal[1] + (point.z - centre[2]) * normal[2];
  // It arrives as the crystal's length.
  point.alpha = clamp(0.25 + Math.max(outside, Math.abs(aside) - VEIN) / point.alpha);
}

export const oreNode = defineArchetype({
  name: 'ore-node',
  description: 'A rock split by a mineral vein, with clusters of crystals',
  class: 'geology',
  surface: 'rock',
  maskAlpha: 'ore: the stain near the vein, the mineral in it, and a crystal from root to tip',
  gates: [notBlob, oreReads],
  parameters: {
    mineral: anyOf('Prisms, cubes, octahedra or blades; with "any" the seed picks', MINERALS),
    size: { description: 'About its length', unit: 'm', min: 0.6, max: 3, default: 1.2 },
    richness: { description: 'How many crystals it has, and how large', min: 0, max: 1, default: 0.6 },
  },

  plan({ mineral: wanted, size, richness }, random) {
    const mineral = random('mineral').choose(wanted, MINERALS);
    const form = random('form');
    const height = form.between(0.46, 0.72);
    const body = {
      centre: [0, 0, 0],
      half: [mix(0.56, 0.44, smoothstep(0.38, 0.72, height)), form.between(0.33, 0.44)],
      height,
      batter: [-6, 20],
      shoulders: 3,
    } as const;
    const planes = cutBody(body, vec.add(form.jitter(0.25), vec.UP), form);
    const facing = form.between(-0.4, 2.1);
    const normal = vec.polar(facing, 1, form.between(0.05, 0.7));
    const centre: Vec3 = [form.between(-0.04, 0.04), height * 0.42, 0];
    const middle = planeThrough(centre, normal, true);
    const walls = planes.map((plane) => offsetPlane(plane, -RECESS));
    // The upper wall has lost its top, which lays the vein bare.
    const fresh = planeThrough(
      vec.along(centre, vec.UP, height * form.between(0.22, 0.32)),
      vec.polar(facing + form.between(-0.6, 0.6), 0.4, 1),
    );
    const seam: Seam = { centre, normal: middle.normal, rise: vec.normalTo(middle.normal, vec.UP), walls, fresh };
    const host = [
      ...shatter([...planes, offsetPlane(middle, -VEIN)], form),
      ...shatter([...planes, fresh, offsetPlane(flipPlane(middle), -VEIN)], form),
    ];
    const vein = [
      ...walls,
      offsetPlane(middle, VEIN + 0.015),
      offsetPlane(flipPlane(middle), VEIN + 0.015),
      offsetPlane(GROUND, -0.004),
    ];
    const crop = planCrystals(mineral, seam, richness, random('crystals'));
    const fallen = random('rubble');
    const heaps = [fallen.between(0.2, 1.2), fallen.between(2.2, 5)];
    const [{ root, way, length }] = crop.crystals;
    return {
      mineral,
      size,
      seam,
      host,
      vein: { points: pointsOf(clipAll(vein)) },
      ...crop,
      rubble: planRubble({ count: 5, radius: 0.07, shape: 'slab', heaps, foot: (at) => footOf(host, at) }, fallen),
      weathering: {
        seed: random('weather').integer(0, 9999),
        scale: 1,
        nicks: 0.012,
        scars: 0.012,
        axis: vec.UP,
        flattening: 1,
      },
      anchors: { Loot: { position: vec.scale(vec.along(root, way, length / 2), size), forward: way } },
      budgets: BUDGETS.medium,
      crease: CRYSTAL_CREASE,
      occlusionReach: size * 0.14,
      collision: { ignore: ['rubble', 'hearts', 'veils', 'prism-hearts'] },
      facts: { mineral },
    };
  },

  surfaces: ({ mineral }) => oreSurfaces(mineral),

  emit({ size, seam, host, vein, crystals, prisms, points, rubble, weathering }, kit) {
    const middle = planeThrough(seam.centre, seam.normal);

    const stain = (point: ExposedPoint): void => {
      const isFresh = over(middle, point) > 0 && over(seam.fresh, point) > -0.04;
      erode(point, weathering);
      point.alpha = smoothstep(0.26, VEIN, Math.abs(over(middle, point)));
      point.red += isFresh ? 0.6 : 0;
      point.green = 0.5 * smoothstep(0.09, 0, point.y);
    };
    const rough = { ...weathering, scale: 0.7, nicks: 0.02, scars: 0.014 };
    const band = (point: ExposedPoint): void => {
      const aside = over(middle, point);
      erode(point, rough);
      // Quartz lines the walls, and the mineral fills the middle.
      point.alpha = aside > VEIN + 0.01 ? 0.7 : smoothstep(VEIN, 0.3 * VEIN, Math.abs(aside));
    };
    const add = (name: string, slot: 'host' | 'vein' | 'crystal', shape: ReturnType<typeof kit.blocks>): void =>
      // Reducing also mends the slivers that scaling down can leave.
      kit.part(name, shape.scale(size).reduce(Infinity).surface(slot));
    const stone = { tolerance: 0.002, ground: 0 };
    add(
      'host',
      'host',
      kit.blocks(host, {
        ...stone,
        triangles: kit.byTier(200, 900, kit.count(400, 2700), 9000),
        rounding: 0.3,
        weather: stain,
      }),
    );
    add('vein', 'vein', kit.blocks([vein], { ...stone, triangles: kit.count(60, 300), weather: band }));
    const stones = kit.isFar ? rubble.slice(0, 2) : rubble;
    add('rubble', 'host', kit.blocks(stones, { ...stone, triangles: kit.count(32, 400), weather: stain }));

    const shown = crystals.slice(0, kit.isNear ? undefined : kit.count(11, 50));
    const grow = (name: string, slot: 'vein' | 'crystal', blocks: readonly Block[], growth = 0): void => {
      const weather = (point: ExposedPoint): void => shadeCrystal(point, seam);
      if (blocks.length)
        add(name, slot, kit.blocks(blocks, { tolerance: growth === HEART ? 0.003 : 0.0003, weather }).set({ growth }));
    };
    const blocksOf = ({ length, plain, chamfered, steps }: Crystal): Block[] =>
      kit.isNear ? [length > CHAMFERED ? chamfered : plain, ...(length > STEPPED ? steps : [])] : [plain];
    const clear = shown.filter(({ isClear }) => isClear);
    const hearts = clear.filter(({ length }) => length > HEARTED).map(({ heart }) => heart);
    grow('crystals', 'crystal', clear.flatMap(blocksOf));
    grow('hearts', 'vein', hearts, HEART);
    const veils = clear.filter(({ length }) => kit.isNear && length > VEILED).flatMap(({ veils }) => veils);
    const sheets = veils.map((veil) => kit.blocks([veil], { tolerance: 0.0003 }).set({ growth: HEART, alpha: 0.85 }));
    if (sheets.length) add('veils', 'vein', kit.group(...sheets));
    grow('cubes', 'vein', shown.filter(({ isClear }) => !isClear).flatMap(blocksOf), OPAQUE);

    const repeat = (name: string, slot: 'vein' | 'crystal', block: Block, brood: Brood): void => {
      const { crystal, places } = brood;
      const copies = places
        .slice(0, kit.byTier(0, 10, kit.count(0.3 * places.length, places.length)))
        .map(({ root, way, length }, at) => ({
          position: vec.scale(root, size),
          normal: way,
          turn: 137 * at,
          scale: length / crystal.length,
        }));
      const weather = (vertex: ExposedPoint): void => {
        vertex.alpha = (brood === points ? 0.72 : 1) * clamp(0.1 + vertex.y / crystal.length);
        vertex.growth = crystal.isClear ? HEART : OPAQUE;
      };
      const shape = kit.blocks([block], { tolerance: 0.02 * crystal.length, weather });
      kit.part(name, shape.scale(size).reduce(SMALL_CRYSTAL[slot]).surface(slot), { copies });
    };
    repeat('points', 'vein', points.crystal.plain, points);
    repeat('prisms', 'crystal', prisms.crystal.plain, prisms);
    repeat('prism-hearts', 'vein', prisms.crystal.heart, prisms);
  },
});
