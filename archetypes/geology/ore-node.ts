import {
  anyOf,
  type Block,
  clamp,
  defineArchetype,
  type ExposedPoint,
  hypot,
  mix,
  noise,
  type Stream,
  smoothstep,
  TAU,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { CLEAR, MINERALS, oreSurfaces } from '../surfaces/ore.js';
import { planCrop, rootedIn } from './crop.js';
import { crystalPainter, crystalShape } from './crystal-sheet.js';
import { type Growth, specimensOf } from './crystals.js';
import { erode, GROUND, type Weathering } from './family.js';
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
  toward,
} from './polytope.js';
import { footOf, planRubble } from './rubble.js';
import { beyond, LINING, planSeam, type Seam, VEIN } from './seam.js';

/** Its lower levels have more than a rock's, since each crystal needs a few faces to keep its place in the outline. */
const BUDGET = [9000, 4500, 1200, 250] as const;

/** How far the vein lies below the host's faces, before those are set back. */
const RECESS = 0.042;
/** From afar, only this many of the longest crystals are drawn. */
const FAR_CRYSTALS = 15;
/** Of its specimen's span: a shorter crystal needs no skin of glass. */
const GLAZED = 0.46;

/** Degrees. A tip's faces must not shade into one another. */
const CRYSTAL_CREASE = 24;

/** A face of the body as one piece has it: set back, and a little turned about the piece's middle. */
function askew(plane: Plane, piece: Polytope, stream: Stream): Plane {
  const middle = centreOf(piece);
  const depth = plane.offset - vec.dot(middle, plane.normal) - stream.between(0, 0.03);
  return planeThrough(vec.along(middle, plane.normal, depth), vec.add(plane.normal, stream.jitter(0.12)));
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

/** Erodes the host, and sets its alpha by nearness to the vein and its growth by depth within it. */
function weatherOf(
  { middle, pockets }: Seam,
  nests: readonly Vec3[],
  weathering: Weathering,
): (point: ExposedPoint) => void {
  const sides = [middle, flipPlane(middle)];
  return (point) => {
    const { x, y, z } = point;
    let toPocket = Infinity;
    for (let at = 0; at < pockets.length; at++) toPocket = Math.min(toPocket, beyond(pockets[at].planes, x, y, z));
    for (const nest of nests)
      toPocket = Math.min(toPocket, hypot(x - nest[0], hypot(y - nest[1], z - nest[2])) - 0.065);
    const toMiddle = beyond(sides, x, y, z);
    const lining = LINING * (1.1 + 0.6 * noise(x * 7, y * 7, z * 7, weathering.seed));
    erode(point, weathering);
    point.alpha = smoothstep(0.2, 0.03, Math.min(toMiddle, toPocket));
    point.growth = clamp(Math.max(1 - (0.6 * toPocket) / lining, 0.75 - (0.3 * toMiddle) / VEIN));
    point.green = 0.5 * smoothstep(0.09, 0, y);
  };
}

export const oreNode = defineArchetype({
  name: 'ore-node',
  description: 'A rock split by a mineral vein, whose open pockets hold clusters of crystals',
  class: 'geology',
  surface: 'rock',
  maskAlpha: 'ore: the stain near the vein, and a crystal from root to tip',
  gates: [notBlob, oreReads],
  parameters: {
    mineral: anyOf('Prisms, cubes, octahedra or blades; with "any" the seed picks', MINERALS),
    size: { description: 'About its length', unit: 'm', min: 0.6, max: 3, default: 1.2 },
    richness: { description: 'How many crystals it has, and how large', min: 0, max: 1, default: 0.6 },
  },

  plan({ mineral: wanted, size, richness }, random) {
    const mineral = random('mineral').choose(wanted, MINERALS);
    const form = random('form');
    const height = form.between(0.52, 0.7);
    const body = {
      centre: [0, 0, 0],
      half: [mix(0.58, 0.48, smoothstep(0.5, 0.7, height)), form.between(0.4, 0.47)],
      height,
      batter: [0, 22],
      shoulders: 3,
    } as const;
    // A corner has broken away, which lays the pockets open.
    const facing = form.between(0.6, 1.5);
    const out = toward(facing, form.between(0.55, 0.75));
    const mouth = vec.polar(facing, 0.17, 0.62 * height);
    const planes = [...cutBody(body, vec.add(form.jitter(0.2), vec.UP), form), planeThrough(mouth, out)];
    const walls = planes.map((plane) => offsetPlane(plane, -RECESS));
    const seam = planSeam(mouth, out, walls, random('seam'));
    const sides = [seam.middle, flipPlane(seam.middle)];
    const host = sides.flatMap((side) => shatter([...planes, offsetPlane(side, -VEIN)], form));
    const swollen = (by: number): Plane[][] =>
      seam.pockets.map((own) => own.planes.map((plane) => offsetPlane(plane, by)));
    const blockOf = (bounds: readonly Plane[]): Block => ({ points: pointsOf(clipAll(bounds)) });
    const filled = [sides.map((side) => offsetPlane(side, VEIN + 0.012)), ...swollen(LINING)];
    const crop = planCrop(mineral, seam, richness, random('crystals'));
    const fallen = random('rubble');
    const heaps = [fallen.between(0.2, 1.2), fallen.between(2.2, 5)];
    const [{ root, way, length }] = crop.crystals[0].places;
    return {
      mineral,
      size,
      seam,
      blocks: [...host, ...filled.map((bounds) => blockOf([...bounds, ...walls, offsetPlane(GROUND, -0.004)]))],
      hollows: swollen(0).map(blockOf),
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
      budgets: BUDGET,
      crease: CRYSTAL_CREASE,
      pageSize: size < 2 ? 1024 : undefined,
      occlusionReach: size * 0.14,
      collision: {
        ignore: [
          'rubble',
          ...crop.crystals.map((_, at) => `hearts-${at}`),
          ...crop.druse.map((_, at) => `druse-${at}`),
        ],
      },
      facts: { mineral },
    };
  },

  surfaces: ({ mineral, size }) => oreSurfaces(mineral, crystalPainter(mineral, size)),

  emit(plan, kit) {
    const { mineral, size, seam, blocks, hollows, crystals, druse, nests, rubble, weathering } = plan;
    const weather = weatherOf(seam, nests, weathering);
    const carve = (stones: readonly Block[], triangles: number, pockets?: readonly Block[]) =>
      kit.blocks(stones, { hollows: pockets, tolerance: 0.002, triangles, rounding: 0.3, ground: 0, weather });
    const host = carve(blocks, kit.byTier(340, 1000, kit.count(200, 3400), 5500), hollows);
    const fallen = carve(kit.isFar ? rubble.slice(0, 2) : rubble, kit.count(32, 400));
    // Reducing also mends the slivers that scaling down can leave.
    kit.part('host', host.scale(size).reduce(Infinity));
    kit.part('rubble', fallen.scale(size).reduce(Infinity));

    const specimens = specimensOf(mineral);
    const add = (
      name: string,
      solids: readonly Polytope[],
      slot: 'vein' | 'crystal',
      places: readonly Growth[],
      growth = 0,
    ) => {
      if (!places.length) return;
      const [{ length }] = places;
      const shapes = solids.map((solid) => crystalShape(kit, plan, solid, length).set({ growth }).surface(slot));
      const copies = places.map((own, at) => ({
        position: vec.scale(own.root, size),
        normal: own.way,
        turn: 137 * at + 9000 * length,
        scale: own.length / length,
      }));
      kit.part(name, shapes, { copies });
    };
    const lengths = crystals.flatMap(({ places }) => places.map(({ length }) => length)).sort((a, b) => b - a);
    const shortest = kit.isFar ? (lengths.at(FAR_CRYSTALS) ?? 0) : 0;
    crystals.forEach(({ kind, places }, at) => {
      const { solids, glass, span } = specimens[kind];
      const shown = places.filter(({ length }) => length > shortest);
      if (glass) {
        add(`hearts-${at}`, solids, 'vein', shown, CLEAR);
        if (places[0].length > GLAZED * span) add(`crystals-${at}`, [glass], 'crystal', shown);
      } else add(`cubes-${at}`, solids.slice(0, kit.isFar ? 1 : undefined), 'vein', shown);
    });
    druse.forEach(({ kind, places }, at) => {
      const { solids, habit } = specimens[kind];
      const shown = places.slice(0, kit.byTier(0, 0.5 * places.length, kit.count(0.3 * places.length, places.length)));
      add(
        `druse-${at}`,
        solids,
        'vein',
        shown.flatMap((own) => rootedIn(host, own)),
        habit === 'pyrite' ? 0 : CLEAR,
      );
    });
  },
});
