import {
  anyOf,
  type Block,
  clamp,
  defineArchetype,
  type ExposedPoint,
  mix,
  noise,
  type Stream,
  smoothstep,
  TAU,
  vec,
} from '../../src/authoring/index.js';
import { GEM, MINERALS, oreSurfaces, POINT } from '../surfaces/ore.js';
import { planCrop, rootedIn } from './crop.js';
import { type Crystal, chamfer, crystalShape } from './crystals.js';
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
  supportOf,
  thinnestOf,
  toward,
} from './polytope.js';
import { footOf, planRubble } from './rubble.js';
import { beyond, LINING, planSeam, type Seam, VEIN } from './seam.js';

/** Its lower levels have more than a rock's, since each crystal needs a few faces to keep its place in the outline. */
const BUDGET = [9000, 4500, 1200, 250] as const;

/** How far the vein lies below the host's faces, before those are set back. */
const RECESS = 0.042;
/** Crystals longer than these have chamfers, and flaws. */
const CHAMFERED = 0.13;
const FLAWED = 0.18;

/** Degrees. A chamfer must not shade into the faces beside it. */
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
function weatherOf({ middle, pockets }: Seam, weathering: Weathering): (point: ExposedPoint) => void {
  const sides = [middle, flipPlane(middle)];
  return (point) => {
    const { x, y, z } = point;
    let toPocket = Infinity;
    for (let at = 0; at < pockets.length; at++) toPocket = Math.min(toPocket, beyond(pockets[at].planes, x, y, z));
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
    const [{ root, way, length }] = crop.crystals;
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
      collision: { ignore: ['rubble', 'hearts', 'druse-0', 'druse-1'] },
      facts: { mineral },
    };
  },

  surfaces: ({ mineral }) => oreSurfaces(mineral),

  emit({ size, seam, blocks, hollows, crystals, druse, rubble, weathering }, kit) {
    const weather = weatherOf(seam, weathering);
    const carve = (stones: readonly Block[], triangles: number, pockets?: readonly Block[]) =>
      kit.blocks(stones, { hollows: pockets, tolerance: 0.002, triangles, rounding: 0.3, ground: 0, weather });
    const host = carve(blocks, kit.byTier(340, 1000, kit.count(200, 3400), 9000), hollows);
    const fallen = carve(kit.isFar ? rubble.slice(0, 2) : rubble, kit.count(32, 400));
    // Reducing also mends the slivers that scaling down can leave.
    kit.part('host', host.scale(size).reduce(Infinity));
    kit.part('rubble', fallen.scale(size).reduce(Infinity));

    const placeOf = ({ root, way, turn }: Crystal) => ({ position: vec.scale(root, size), normal: way, turn });
    const whole = (crystal: Crystal) => {
      const { solid, steps, length } = crystal;
      const isFine = kit.isNear && length > CHAMFERED;
      const pieces = [solid, ...(!kit.isFar && length > CHAMFERED ? steps : [])].map((own) =>
        crystalShape(kit, isFine ? chamfer(own) : own, length * size),
      );
      return kit.group(...pieces).place(placeOf(crystal));
    };
    const heart = (crystal: Crystal) => {
      const { solid, shards, length } = crystal;
      const pieces = !kit.isFar && length > FLAWED ? shards : [crystal.heart];
      return kit
        .group(...pieces.map((own) => crystalShape(kit, own, length * size, supportOf(solid, vec.UP))))
        .place(placeOf(crystal));
    };
    const shown = crystals.slice(0, kit.isFar ? 14 : undefined);
    const [clear, cubes] = [true, false].map((wanted) => shown.filter(({ isClear }) => isClear === wanted));
    kit.part(
      'crystals',
      clear.map((crystal) => whole(crystal).surface('crystal')),
    );
    kit.part(
      'hearts',
      clear.map((crystal) => heart(crystal).set({ growth: GEM }).surface('vein')),
    );
    kit.part(
      'cubes',
      cubes.map((crystal) => whole(crystal).surface('vein')),
    );
    druse.forEach(({ crystal: { solid, length, isClear }, places }, brood) => {
      const copies = places
        .slice(0, kit.byTier(4, 0.7 * places.length, kit.count(0.3 * places.length, places.length)))
        .flatMap((own) => rootedIn(host, own))
        .map((own, at) => ({
          position: vec.scale(own.root, size),
          normal: own.way,
          turn: 137 * at,
          scale: own.length / length,
        }));
      const shape = crystalShape(kit, solid, length * size).set({ growth: isClear ? POINT : 0 });
      kit.part(`druse-${brood}`, shape.surface('vein'), { copies });
    });
  },
});
