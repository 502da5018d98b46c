// Sedimentary rock: a mass is sliced into tilted beds, parted along two sets of joints, and chipped block by block.
import { type Block, mix, type Quat, radians, type Stream, type Vec3, vec } from '../../src/authoring/index.js';
import { GROUND } from './family.js';
import {
  centreOf,
  chipped,
  clip,
  clipAll,
  facesOf,
  flipPlane,
  offsetPlane,
  type Plane,
  type Polytope,
  planeThrough,
  pointsOf,
  supportOf,
  thinnestOf,
  widthOf,
} from './polytope.js';

export interface Bed {
  /** Heights along the beds' normal. */
  readonly floor: number;
  readonly roof: number;
  /** 0 is soft and recedes; 1 is hard and juts. */
  readonly hardness: number;
  /** Beds that were laid down together share this number, and break back together. */
  readonly member: number;
}

export interface Bedding {
  readonly normal: Vec3;
  readonly grain: Quat;
  readonly beds: readonly Bed[];
  /** The normals of the two sets of joints. */
  readonly jointSets: readonly [Vec3, Vec3];
  /** The size of ledges, chips and blocks: 1 on a boulder, and less on a cliff. */
  readonly scale: number;
}

/** A convex body of rock before it weathers. */
export interface Mass {
  readonly planes: readonly Plane[];
  /** Open cracks that cross its beds. */
  readonly cracks?: readonly Plane[];
  /** One of `planes`: a recent break, which runs flat across the beds. */
  readonly fresh?: Plane;
  /** How much further a face is cut back in the bed at a height, as by waves. */
  readonly notch?: (height: number, facing: Vec3) => number;
}

/** No block stands further than this outside its mass, at a scale of 1. */
const JUT = 0.03;
/** Neighbours overlap by this, so that they fuse. */
const LAP = 0.004;
/** The depth of open cracks. Below it the rock is whole. */
const HEART = 0.075;

export function planBedding(stream: Stream, dipDegrees: number, bearing: number, scale: number): Bedding {
  const dip = radians(dipDegrees);
  const normal: Vec3 = vec.polar(bearing, Math.sin(dip), Math.cos(dip));
  const beds: Bed[] = [];
  let floor = stream.between(-1.2, -0.6);
  let member = 0;
  const lay = (thickness: number, hardness: number): void => {
    beds.push({ floor, roof: floor + thickness * scale, hardness, member });
    floor += thickness * scale;
  };
  // Massive beds alternate with packets of thin flags.
  while (floor < 2) {
    const isThick = member % 4 === 0;
    lay(isThick ? stream.between(0.17, 0.27) : stream.between(0.09, 0.15), stream.between(0.7, 1));
    if (stream.chance(0.5)) lay(stream.between(0.03, 0.06), stream.between(0.6, 0.9));
    member++;
    const flags = isThick ? stream.integer(1, 3) : 1;
    for (let flag = 0; flag < flags; flag++)
      lay(stream.between(0.028, 0.052), flag % 2 ? stream.between(0.4, 0.65) : stream.between(0, 0.35));
    member++;
  }
  const first = vec.normalTo(normal, vec.polar(stream.between(0, Math.PI), 1));
  const second = vec.rotate(first, normal, -radians(stream.between(55, 78)));
  const [x, , z] = vec.polar(bearing - Math.PI / 2, Math.sin(dip / 2));
  return {
    normal,
    grain: [x, 0, z, Math.cos(dip / 2)],
    beds,
    jointSets: [first, second],
    scale,
  };
}

/** A bed breaks square to itself, so a sloping plane becomes a flight of ledges and not a feather edge. */
function squared(plane: Plane, { normal }: Bedding, { floor, roof }: Bed, share: number): Plane {
  const slope = vec.dot(plane.normal, normal) * share;
  const facing = vec.along(plane.normal, normal, -slope);
  const length = vec.length(facing);
  return { normal: vec.scale(facing, 1 / length), offset: (plane.offset - (slope * (floor + roof)) / 2) / length };
}

function part(solid: Polytope, joint: Plane, gap: number): Polytope[] {
  return [joint, flipPlane(joint)]
    .map((side) => clip(solid, { ...offsetPlane(side, -gap), sealed: gap < 0 }))
    .filter((piece) => piece.length > 3);
}

/** Splits a slab along the joints until no block is longer than `longest`. */
function jointed(slab: Polytope, bedding: Bedding, longest: number, stream: Stream): Polytope[] {
  const [way] = bedding.jointSets.toSorted((a, b) => widthOf(slab, b) - widthOf(slab, a));
  const width = widthOf(slab, way);
  if (width < longest) return [slab];
  const point = vec.along(centreOf(slab), way, width * stream.between(-0.2, 0.2));
  const joint = planeThrough(point, vec.add(stream.jitter(0.22), way));
  const gap = stream.chance(0.25) ? 0.003 * bedding.scale : -LAP;
  return part(slab, joint, gap).flatMap((piece) => jointed(piece, bedding, longest, stream));
}

/** Sets each exposed face of a block back by its own amount, and a little askew. */
function broken(block: Polytope, faces: readonly Plane[], depth: number, stream: Stream): Polytope {
  return faces.reduce((solid, face) => {
    const corners = solid.filter(({ planes }) => planes.includes(face));
    if (corners.length < 3) return solid;
    const point = vec.along(centreOf(corners), face.normal, -depth * stream.between(0.1, 1));
    return clip(solid, planeThrough(point, vec.add(stream.jitter(0.16), face.normal)));
  }, block);
}

/** `steps` are how far its member has broken back on each plane. The top bed has lost some of its roof. */
function quarryBed(
  mass: Mass,
  bedding: Bedding,
  bed: Bed,
  steps: readonly number[],
  isTop: boolean,
  stream: Stream,
): Block[] {
  const { normal, scale } = bedding;
  const { floor, roof, hardness } = bed;
  const thickness = roof - floor;
  const notchOf = (plane: Plane): number => mass.notch?.((floor + roof) / 2, plane.normal) ?? 0;
  const open = mass.planes.filter((plane) => !plane.sealed && plane !== mass.fresh);
  const walls = open.map((plane, at) => {
    const setback = (mix(0.016, -0.016, hardness) + steps[at] + stream.between(-0.009, 0.009)) * scale + notchOf(plane);
    return offsetPlane(
      squared(plane, bedding, bed, stream.between(thickness > 0.15 * scale ? 0.1 : 0.6, 0.95)),
      -setback,
    );
  });
  const limits = mass.planes.map((plane) => {
    if (plane !== mass.fresh) return offsetPlane(plane, plane.sealed ? LAP * stream.between(1, 2) : JUT * scale);
    return offsetPlane(plane, -notchOf(plane) - (1 - hardness) * 0.016 * scale);
  });
  const partings = [
    { normal, offset: roof + LAP / 2 },
    { normal: vec.scale(normal, -1), offset: LAP / 2 - floor },
  ];
  const slab = clipAll([...partings, ...walls, ...limits, GROUND]);
  if (thinnestOf(slab) < 0.016 * scale) return [];

  const cracked = (mass.cracks ?? []).reduce(
    (pieces, crack) => {
      const stagger = stream.between(-0.007, 0.007) * scale;
      const gap = stream.between(0.005, 0.011) * scale;
      return pieces.flatMap((piece) => part(piece, offsetPlane(crack, stagger), gap));
    },
    [slab],
  );
  const longest = stream.between(0.52, 0.9) * Math.sqrt(scale);
  return cracked
    .flatMap((piece) => jointed(piece, bedding, longest, stream))
    .flatMap((block) => {
      // Now and then a block's face has fallen away.
      const depth = (stream.chance(0.16) ? 0.07 : 0.018) * scale;
      const faced = broken(block, walls, depth, stream);
      const stone = isTop ? broken(faced, [partings[0]], 0.05 * scale, stream) : faced;
      if (thinnestOf(stone) < 0.016 * scale) return [];
      const isMassive = thickness > 0.06 * scale;
      const worn = chipped(
        stone,
        stream,
        isMassive ? 11 : 3,
        Math.min(0.26 * thickness + 0.006 * scale, 0.055 * scale),
      );
      return { points: pointsOf(worn), alpha: mix(hardness, stream.between(0, 1), 0.25) };
    });
}

/** The blocks of one mass, with the whole heart that holds them together. */
export function quarry(mass: Mass, bedding: Bedding, stream: Stream): Block[] {
  const { normal, scale } = bedding;
  const whole = clipAll([...mass.planes, GROUND]);
  const [low, high] = [-supportOf(whole, vec.scale(normal, -1)), supportOf(whole, normal)];
  const beds = bedding.beds.filter(({ floor, roof }) => roof > low && floor < high);
  // A soft bed does not last on top.
  const top = beds.findLastIndex(({ floor, hardness }) => hardness > 0.4 && floor < high - 0.03 * scale);
  if (top >= 0) beds.length = top + 1;
  const deepest = ({ normal: facing }: Plane): number =>
    Math.max(...beds.map(({ floor, roof }) => mass.notch?.((floor + roof) / 2, facing) ?? 0));
  const steps = new Map(beds.map(({ member }) => [member, mass.planes.map(() => stream.between(-0.016, 0.026))]));
  const shrunk = facesOf(whole).map((plane) =>
    plane === GROUND ? plane : offsetPlane(plane, plane.sealed ? 3 * LAP : -HEART * scale - deepest(plane)),
  );
  const heart = clipAll([...shrunk, { normal, offset: beds[beds.length - 1].roof - HEART * scale }]);
  return [
    ...(thinnestOf(heart) > 0.01 ? [{ points: pointsOf(heart), alpha: 0.3 }] : []),
    ...beds.flatMap((bed, at) => quarryBed(mass, bedding, bed, steps.get(bed.member) ?? [], at === top, stream)),
  ];
}

/** A crack of one of the joint sets, leaning a little. */
export const crackThrough = (point: Vec3, way: Vec3, stream: Stream): Plane =>
  planeThrough(point, vec.unit(vec.add(stream.jitter(0.14), way)));
