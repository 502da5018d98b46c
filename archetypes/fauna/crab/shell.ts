// The carapace: an outline inflated toward its middle, over a deep underside, and what is fixed to them.
import {
  clamp,
  hypot,
  type Kit,
  mix,
  noise,
  power,
  radians,
  type Shape,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { SHELL_CHART } from '../../surfaces/crab.js';
import { profileAt } from '../family.js';
import { emitSegment, type Slot, type Station } from './segment.js';
import type { Build } from './species.js';

export interface Shell extends Build {
  /** Metres to a unit. */
  readonly scale: number;
  /** The height of the rim above the floor. */
  readonly stance: number;
  readonly outline: readonly number[];
  readonly teeth: number;
  readonly lobed: boolean;
  readonly seed: number;
  /** Each is a bearing, a share of the way to the rim, and a size. */
  readonly thorns: readonly Vec3[];
  readonly barnacles: readonly Vec3[];
}

/** Degrees from the front: the notch that an eye lies in, and the toothed part of the rim. */
export const EYE_BEARING = 22;
const [FIRST_TOOTH, LAST_TOOTH] = [30, 100];
/** Below the rim. */
export const KEEL = 0.47;

/** Each point is a share of the pitch, and a share of the tooth's height. */
// biome-ignore format: a table
const TOOTH_OUTLINES = {
  hook: { coarse: [[0, 0], [0.25, 1]], fine: [[0, 0], [0.1, 0.45], [0.16, 1], [0.45, 0.68], [0.75, 0.3]] },
  lobe: { coarse: [[0, 0], [0.5, 1]], fine: [[0, 0], [0.16, 0.8], [0.5, 1], [0.84, 0.8]] },
};

const radiusAt = ({ outline }: Shell, bearing: number): number => profileAt(outline, Math.abs(bearing) / 180);

/** `out` of the way to the smooth rim, and `rise` above its height. */
export function shellPoint(shell: Shell, bearing: number, out: number, rise: number): Vec3 {
  const radius = out * radiusAt(shell, bearing);
  return [radius * Math.sin(radians(bearing)), shell.stance + rise, radius * Math.cos(radians(bearing))];
}

/** One half of the rim, from the front: each column's bearing, and how far it juts. */
function rimOf({ teeth, tooth, horn, lobed }: Shell, kit: Kit<Slot>): Vec2[] {
  const pitch = (LAST_TOOTH - FIRST_TOOTH) / teeth;
  const outline = TOOTH_OUTLINES[lobed ? 'lobe' : 'hook'][kit.isNear ? 'fine' : 'coarse'];
  const side = times(teeth, (at) =>
    outline.map(([share, jut]): Vec2 => [FIRST_TOOTH + pitch * (at + share), jut * (at === teeth - 1 ? horn : tooth)]),
  ).flat();
  const brow: Vec2[] = [
    [0, 0.07],
    [2.5, 0.04],
    [5, 0.005],
    [8, 0.04],
    [11, 0.065],
    [14, 0.03],
    [17, -0.04],
    [EYE_BEARING, -0.085],
    [27, -0.05],
  ];
  const rear = shares(kit.count(3, 18)).map((share): Vec2 => [mix(LAST_TOOTH, 180, share), 0]);
  return [...brow.filter((_, at) => kit.isNear || (!kit.isFar && at === 2) || at % 4 === 0), ...side, ...rear];
}

/** On one half of a round shell: the grooves between the stomach, the heart and the gills, as x, z, x, z. */
const GROOVES = [
  [0.27, 0.8, 0.36, 0.42],
  [0.36, 0.42, 0.2, 0],
  [0.2, 0, 0, -0.06],
  [0.2, 0, 0.27, -0.3],
  [0.27, -0.3, 0.16, -0.66],
  [0.33, 0.28, 0.82, 0.12],
  [0, 0.85, 0, 0.48],
];

function distanceToGroove(x: number, z: number): number {
  let nearest = 1;
  for (const groove of GROOVES) {
    const [spanX, spanZ] = [groove[2] - groove[0], groove[3] - groove[1]];
    const share = clamp(((x - groove[0]) * spanX + (z - groove[1]) * spanZ) / (spanX * spanX + spanZ * spanZ));
    const [dx, dz] = [x - groove[0] - share * spanX, z - groove[1] - share * spanZ];
    nearest = Math.min(nearest, dx * dx + dz * dz);
  }
  return Math.sqrt(nearest);
}

function emitCarapace(kit: Kit<Slot>, shell: Shell): Shape<Slot> {
  const { scale, stance, dome, relief, seed } = shell;
  const half = rimOf(shell, kit);
  const columns = [
    ...half
      .slice(1)
      .map(([bearing, jut]): Vec2 => [-bearing, jut])
      .reverse(),
    ...half,
  ];
  /** Each ring is a share of the way to the rim, and a rise. */
  const sheet = (rings: readonly Vec2[], isTop: boolean): Shape<Slot> =>
    kit.grid({
      columns: columns.length - 1,
      rows: rings.length - 1,
      wrap: true,
      point(vertex) {
        const [bearing, jut] = columns[vertex.column];
        const [out, rise] = rings[vertex.row];
        const [sine, cosine] = [Math.sin(radians(bearing)), Math.cos(radians(bearing))];
        const edge = power(smoothstep(0.8, 1.1, out) / smoothstep(0.8, 1.1, 1), 2);
        const radius = out * radiusAt(shell, bearing) + jut * edge;
        const groove = smoothstep(0.17, 0, distanceToGroove(Math.abs(out * sine), out * cosine));
        const lumps = 0.16 * noise(out * sine * 5, out * cosine * 5, 0.5, seed);
        const swell = isTop ? relief * (0.6 - groove + lumps) * smoothstep(1, 0.72, out) : 0;
        // The rim turns up at its teeth, and slopes away behind.
        const tilt = 0.38 * jut * edge - 0.1 * smoothstep(0, -1, out * cosine) * (1 + rise / KEEL);
        vertex.x = scale * radius * sine;
        vertex.y = scale * (stance + rise + swell + tilt);
        vertex.z = scale * radius * cosine;
        vertex.u = SHELL_CHART * radius * sine;
        vertex.v = SHELL_CHART * radius * (isTop ? -cosine : cosine);
        vertex.alpha =
          isTop || out === 1 ? edge * (0.25 + 3.6 * Math.max(0, jut)) : mix(0.5, 0.9, smoothstep(1, 0.8, out));
        vertex.growth = isTop ? groove * groove * smoothstep(1, 0.8, out) : 0;
      },
    });
  const top = shares(kit.count(4, 19)).map((share): Vec2 => {
    const out = 1 - share * mix(0.6, 1, share);
    return [out, dome * power(1 - power(out, 2.4), 1.05)];
  });
  const belly: Vec2[] = [
    [0, -KEEL],
    [0.5, -0.45],
    [0.74, -0.36],
    [0.85, -0.2],
    [0.94, -0.065],
    [1, 0],
  ];
  return kit.weld(
    sheet(top, true),
    sheet(
      belly.filter((_, at) => !kit.isFar || at % 3 === 2 || at === 0),
      false,
    ),
  );
}

/** The tail, folded forward under the body, as plates that overlap. */
function emitApron(kit: Kit<Slot>, shell: Shell): Shape<Slot> {
  const plates = [0.85, 1, 0.95, 0.78, 0.55].flatMap((width, at): Station[] => [
    [0.04 + at * 0.18, 0, width * 0.82, 1, 0.5],
    [0.19 + at * 0.18, 0, width, 0.55, 0.1],
  ]);
  const stations: Station[] = [[0, 0, 0, 0.5, 0], ...plates, [1, 0, 0, 1, 0]];
  // It is built flat, with its width in the plane, and then bent to the keel.
  const rear = radiusAt(shell, 180);
  const path: Vec3[] = [
    [0, 0, -0.86 * rear],
    [0, 0, 0.3],
  ];
  return emitSegment(kit, { path, normal: vec.UP, girth: 0.3, flat: 0.2, stations, motion: [0, 0] }, shell.scale).each(
    (vertex) => {
      const aft = -vertex.z / shell.scale / rear;
      vertex.y += shell.scale * (shell.stance - KEEL + 0.2 * power(clamp((aft - 0.3) / 0.56), 2.2));
    },
  );
}

const THORN: Vec2[] = [
  [0, -0.8],
  [1.1, -0.15],
  [0.5, 0.55],
  [0, 2],
];
const BARNACLE: Vec2[] = [
  [0, -0.6],
  [1.15, -0.2],
  [0.82, 0.4],
  [0.56, 0.9],
  [0.46, 0.9],
  [0.34, 0.55],
  [0, 0.62],
];

export function emitShell(kit: Kit<Slot>, shell: Shell): void {
  const { scale } = shell;
  const carapace = emitCarapace(kit, shell);
  kit.part('carapace', carapace);
  if (kit.isFar) return;
  kit.part('apron', emitApron(kit, shell));
  const studs = (
    name: string,
    places: readonly Vec3[],
    profile: readonly Vec2[],
    sides: number,
    pale: number,
  ): void => {
    const shapes = places.map(([bearing, out, size]) => {
      const above = vec.scale(shellPoint(shell, bearing, out, 2), scale);
      return kit
        .lathe(profile, { sides })
        .each((vertex) => {
          const ribbed = 1 + 0.1 * pale * Math.cos((sides / 2) * (Math.atan2(vertex.x, vertex.z) + TAU / 2));
          vertex.x *= ribbed;
          vertex.z *= ribbed;
          const isMouth = pale > 0 && vertex.y > 0 && hypot(vertex.x, vertex.z) < 0.4;
          vertex.alpha = isMouth ? 0 : Math.max(pale, vertex.y / 2);
          vertex.growth = Number(isMouth);
          vertex.u *= size * scale;
          vertex.v *= size * scale;
        })
        .place({ ...carapace.sample(above, [0, -1, 0]), scale: size * scale });
    });
    kit.part(name, shapes);
  };
  studs('thorns', shell.thorns, THORN, kit.count(4, 7), 0);
  studs('barnacles', shell.barnacles, BARNACLE, 2 * kit.count(3, 8), 1);
}
