// The large form of bedded rock: a boulder, a cliff piece or a stack on a shore.
import { type Block, radians, type Stream, smoothstep, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { type Bedding, crackThrough, type Mass, quarry } from './beds.js';
import { type Plane, planeThrough, toward } from './polytope.js';

export interface Body {
  readonly centre: Vec3;
  /** Half its length along X, and half its depth along Z. */
  readonly half: readonly [x: number, z: number];
  readonly height: number;
  /** The least and most degrees that its walls lean back. */
  readonly batter: readonly [number, number];
  /** How many of its upper corners have broken off. */
  readonly shoulders: number;
}

/** A polygon of joint planes, with a top that follows the beds and its shoulders cut away. Walls come first. */
export function cutBody({ centre, half, height, batter, shoulders }: Body, top: Vec3, stream: Stream): Plane[] {
  const sides = stream.integer(5, 7);
  const start = stream.between(0, TAU);
  const face = (bearing: number, reach: number, y: number, degrees: number): Plane => {
    const [cos, , sin] = vec.polar(bearing, 1);
    const point: Vec3 = [centre[0] + cos * half[0] * reach, y, centre[2] + sin * half[1] * reach];
    return planeThrough(point, toward(Math.atan2(sin / half[1], cos / half[0]), radians(degrees)));
  };
  // A tall body's walls lean less, or they would meet below its top.
  const upright = Math.min(1, (1.5 * Math.min(...half)) / height);
  const walls = times(sides, (side) => {
    const bearing = start + ((side + stream.between(-0.22, 0.22)) * TAU) / sides;
    return face(bearing, stream.between(0.8, 0.95), height * 0.3, stream.between(...batter) * upright);
  });
  const cuts = times(shoulders, (shoulder) => {
    const bearing = start + shoulder * 2.3 + stream.between(0, 1);
    return face(bearing, stream.between(0.5, 0.75), height * stream.between(0.75, 0.92), stream.between(28, 52));
  });
  return [...walls, ...cuts, planeThrough([centre[0], height, centre[2]], top)];
}

function massOf(body: Body, bedding: Bedding, cracks: number, stream: Stream): Mass {
  const planes = cutBody(body, bedding.normal, stream);
  return {
    planes,
    fresh: planes[stream.integer(0, 4)],
    cracks: bedding.jointSets.slice(0, cracks).map((way) => {
      const aside = stream.pick([-1, 1]) * stream.between(0.15, 0.45) * Math.min(...body.half);
      return crackThrough(vec.along([body.centre[0], body.height / 2, body.centre[2]], way, aside), way, stream);
    }),
  };
}

/** One main mass, and on most seeds a lower one that leans on it. */
export function planBoulder(bedding: Bedding, height: number, stream: Stream): Block[] {
  const hasButtress = stream.chance(0.65);
  const side = stream.pick([-1, 1]);
  const main: Body = {
    centre: [hasButtress ? -0.1 * side : 0, 0, 0],
    half: [hasButtress ? 0.39 : 0.48, stream.between(0.29, 0.39)],
    height,
    batter: [-12, 20],
    shoulders: stream.integer(2, 3),
  };
  const buttress: Body = {
    centre: [0.27 * side, 0, stream.between(-0.16, 0.2)],
    half: [0.24, stream.between(0.19, 0.26)],
    height: height * stream.between(0.3, 0.58),
    batter: [0, 22],
    shoulders: 1,
  };
  const masses = [massOf(main, bedding, stream.integer(1, 2), stream)];
  if (hasButtress) masses.push(massOf(buttress, bedding, 0, stream));
  return masses.flatMap((mass) => quarry(mass, bedding, stream));
}

/** A row of towers that share their beds, with a bench in front. It faces +Z. */
export function planCliff(bedding: Bedding, height: number, stream: Stream): Block[] {
  const tallest = stream.integer(0, 2);
  const towers = [-0.27, 0, 0.27].map(
    (x, tower): Body => ({
      centre: vec.add(stream.jitter(0.035), [x, 0, stream.between(-0.1, 0.02)]),
      half: [stream.between(0.2, 0.26), stream.between(0.2, 0.27)],
      height: height * (tower === tallest ? 1.1 : stream.between(0.55, 0.95)),
      batter: [0, 24],
      shoulders: 2,
    }),
  );
  const bench: Body = {
    centre: [stream.between(-0.2, 0.2), 0, 0.12],
    half: [stream.between(0.22, 0.32), 0.18],
    height: height * stream.between(0.18, 0.36),
    batter: [10, 35],
    shoulders: 2,
  };
  return [...towers, bench].flatMap((body) =>
    quarry(massOf(body, bedding, body.height > height ? 2 : 1, stream), bedding, stream),
  );
}

/** A rounded pit, as the hull of points on a flattened ball. */
function hollowAt(centre: Vec3, radii: Vec3, stream: Stream): Block {
  const count = 26;
  const points = times(count, (at): Vec3 => {
    const [x, y, z] = toward(at * 2.4 + stream.between(0, 0.4), Math.asin((2 * at + 1) / count - 1));
    return [centre[0] + x * radii[0], centre[1] + y * radii[1], centre[2] + z * radii[2]];
  });
  return { points, alpha: 0.15 };
}

export interface Shore {
  readonly blocks: Block[];
  readonly hollows: Block[];
}

/** A stack that waves have notched at the waterline and the stump of another, on a wave-cut shelf with pools in it. */
export function planShore(bedding: Bedding, height: number, waterline: number, stream: Stream): Shore {
  const seaward = stream.between(0.3, 2.8);
  const shelfTop = waterline * 0.36;
  const stack: Body = {
    centre: vec.polar(seaward, -0.1),
    half: [stream.between(0.34, 0.41), stream.between(0.26, 0.32)],
    height,
    batter: [0, 24],
    shoulders: 3,
  };
  const shelf: Body = {
    centre: vec.polar(seaward, 0.07),
    half: [0.5, stream.between(0.4, 0.46)],
    height: shelfTop,
    batter: [15, 45],
    shoulders: 0,
  };
  const stump: Body = {
    centre: vec.polar(seaward + stream.pick([-1, 1]) * stream.between(1.4, 2), stream.between(0.3, 0.38)),
    half: [stream.between(0.15, 0.22), stream.between(0.13, 0.18)],
    height: waterline * stream.between(0.8, 1.5),
    batter: [8, 30],
    shoulders: 2,
  };
  const notch = (level: number, facing: Vec3): number =>
    (0.05 + 0.05 * vec.dot(facing, vec.polar(seaward, 1))) * smoothstep(waterline * 1.25, waterline * 0.85, level);
  const masses = [
    { ...massOf(stack, bedding, 1, stream), notch },
    massOf(shelf, bedding, 2, stream),
    massOf(stump, bedding, 0, stream),
  ];
  const hollows = [-0.7, 0.1, 0.8].map((turn) => {
    const [x, , z] = vec.polar(seaward + turn + stream.between(-0.2, 0.2), stream.between(0.25, 0.33));
    const radius = stream.between(0.04, 0.075);
    const y = shelfTop - (x * bedding.normal[0] + z * bedding.normal[2]);
    return hollowAt([x, Math.max(y, 0.05), z], [radius * 1.3, 0.04, radius], stream);
  });
  return { blocks: masses.flatMap((mass) => quarry(mass, bedding, stream)), hollows };
}
