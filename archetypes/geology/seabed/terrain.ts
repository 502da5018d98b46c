// The lie of the land: a channel of sand that winds from a basin, between shelves of rock. Tiles and scenes both read it.
import {
  clamp,
  hypot,
  mix,
  noise,
  type Random,
  smoothstep,
  TAU,
  times,
  type Vec2,
  vec,
} from '../../../src/authoring/index.js';

export interface Land {
  /** Metres along each side of the whole, which is centred on the origin. */
  readonly span: number;
  /** From 0, a plain, to 1, high shelves. */
  readonly relief: number;
  /** From 0 to 1: how much of the shelves is bare of sand. */
  readonly rock: number;
}

/** What the ground is made of at a point. Each is 0 to 1, and what is neither rock nor rubble is sand. */
export interface Bed {
  rock: number;
  rubble: number;
  /** 1 in a hollow, 0 on a crest. */
  shelter: number;
  /** Broad patches of growth and stain. */
  patch: number;
}

export interface Lie {
  readonly height: number;
  /** Its whole part counts the shelves from the sand up, so the ground steps wherever that changes. Under 1 is sand. */
  readonly shelf: number;
}

const BENDS = 7;
const SAMPLES = 60;
/** Of a turn about the middle. */
const SWEEP = 0.7;
/** Of the channel's length: where it opens out, so that a landmark has room. */
const CLEARINGS = [0.27, 0.55, 0.73, 0.98];
const SHELF_METRES = 1.75;
/** Of a shelf's height: how far the sand's edge is on the way to the first riser, and how low that shelf lies. */
const [FIRST_RISER, FIRST_LOWER] = [0.75, 0.3];
/** Of the land's rise: what the risers take. The treads slope by the rest. */
const STEPPED = 0.85;
/** Rise over run. On steeper land no tread would fit between two risers, and they would make one bare wall. */
const STEEPEST = 0.8;
/** Metres that sand has drifted up a riser. */
const DRIFT = 0.3;
/** The ground rises toward the edge, so that the end of it is never seen. */
const [RIM_METRES, RIM_HEIGHT] = [16, 4.5];

/** The squared distance from a point to the nearest of a line's segments. */
export function squaredFrom(line: readonly Vec2[], x: number, z: number): number {
  let least = Infinity;
  for (let at = 1; at < line.length; at++) {
    const alongX = line[at][0] - line[at - 1][0];
    const alongZ = line[at][1] - line[at - 1][1];
    const offX = x - line[at - 1][0];
    const offZ = z - line[at - 1][1];
    const share = clamp((offX * alongX + offZ * alongZ) / (alongX * alongX + alongZ * alongZ || 1));
    least = Math.min(
      least,
      (offX - share * alongX) * (offX - share * alongX) + (offZ - share * alongZ) * (offZ - share * alongZ),
    );
  }
  return least;
}

export class Terrain {
  /** The middle of the channel, as x and z, from the basin on. */
  readonly channel: readonly Vec2[];
  /** A level floor of sand, behind the channel's start. */
  readonly basin: { readonly centre: Vec2; readonly radius: number };
  private readonly clearings: readonly Vec2[];
  private readonly seed: number;

  constructor(
    readonly land: Land,
    random: Random,
  ) {
    const stream = random('terrain');
    const [first, way] = [stream.between(0, TAU), stream.pick([-1, 1])];
    this.seed = 16 * stream.integer(0, 1 << 14);
    const bends = times(BENDS, (bend) =>
      vec.polar(
        first + (way * SWEEP * TAU * bend) / (BENDS - 1),
        land.span * (bend ? stream.between(0.23, 0.31) : 0.23),
      ),
    );
    this.channel = times(SAMPLES + 1, (sample): Vec2 => {
      const [x, , z] = vec.spline(bends, sample / SAMPLES);
      return [x, z];
    });
    this.clearings = CLEARINGS.map((share) => this.channel[Math.round(share * SAMPLES)]);
    const [[x, z], [nextX, nextZ]] = this.channel;
    const radius = Math.min(19, 0.2 * land.span);
    const back = (0.6 * radius) / hypot(nextX - x, nextZ - z);
    this.basin = { centre: [x - (nextX - x) * back, z - (nextZ - z) * back], radius };
  }

  /** About -1 to 1, with features this many metres apart. */
  private wave(x: number, z: number, metres: number, which: number): number {
    return noise(x / metres, 0.37, z / metres, this.seed + which);
  }

  private fromBasin(x: number, z: number): number {
    return hypot(x - this.basin.centre[0], z - this.basin.centre[1]) - this.basin.radius;
  }

  /** Metres from the edge of the sand: negative in the channel. */
  private inland(x: number, z: number): number {
    const fromChannel = Math.sqrt(squaredFrom(this.channel, x, z)) - 2.7 - 1.5 * this.wave(x, z, 27, 0);
    const fromClearing = this.clearings.reduce((least, at) => Math.min(least, hypot(x - at[0], z - at[1])), Infinity);
    const fromSand = Math.min(fromChannel, this.fromBasin(x, z), fromClearing - 0.36 * this.basin.radius);
    return fromSand + 2.2 * this.wave(x, z, 9, 1) + 0.7 * this.wave(x, z, 3.4, 2);
  }

  lieAt(x: number, z: number): Lie {
    const { span, relief } = this.land;
    const inland = this.inland(x, z);
    const gully = smoothstep(0.22, 0, Math.abs(this.wave(x + 3 * this.wave(x, z, 8, 3), z, 24, 4)));
    const rim = RIM_HEIGHT * smoothstep(-RIM_METRES, 0, Math.max(Math.abs(x), Math.abs(z)) - span / 2);
    const butte = 4 * smoothstep(0.1, 0.7, this.wave(x, z, 14, 9)) * smoothstep(6, 16, inland);
    const upland = 2 * relief * ((8 + 4.5 * this.wave(x, z, 31, 5) + butte) * (1 - 0.6 * gully) + rim);
    const rise = (upland * inland) / (Math.abs(inland) + Math.max(9, upland / STEEPEST));
    const shelf = rise / SHELF_METRES + FIRST_RISER + 0.3 * this.wave(x, z, 5, 6) * clamp(rise);
    const count = Math.floor(Math.max(0, shelf));
    // Each bed swells and pinches out on its own.
    const tread = count && SHELF_METRES * (count - FIRST_LOWER + 0.3 * this.wave(x + 40 * count, z, 6.5, 14));
    const drift = DRIFT * smoothstep(0.35, 1, shelf - count);
    const floor =
      1.5 * this.wave(x, z, 48, 7) * smoothstep(-6, 22, this.fromBasin(x, z)) + 0.14 * this.wave(x, z, 5.5, 8);
    return { height: floor + drift + mix(Math.max(0, rise), tread, STEPPED), shelf };
  }

  /** `slope` is rise over run there, and `hollow` the metres by which it lies under the ground a stride around. */
  bedAt(x: number, z: number, slope: number, hollow: number, bed: Bed): Bed {
    const inland = this.inland(x, z);
    const scatter = this.wave(x, z, 5, 10) + 0.5 * this.wave(x, z, 1.7, 11);
    const bare = 0.1 * Math.min(inland, 4) + 1.2 * slope + 0.7 * scatter - 3.5 * hollow + 1.6 * (this.land.rock - 1);
    bed.rock = smoothstep(-0.25, 0.55, bare) * smoothstep(-1.2, 0.3, inland);
    bed.rubble = smoothstep(-2, -0.3, bare + 6 * hollow) * smoothstep(-5, 0, inland + 3 * scatter) * (1 - bed.rock);
    bed.shelter = smoothstep(-0.22, 0.22, hollow);
    bed.patch = clamp(0.5 + 0.55 * this.wave(x, z, 11, 12) + 0.3 * this.wave(x, z, 2.9, 13));
    return bed;
  }
}
