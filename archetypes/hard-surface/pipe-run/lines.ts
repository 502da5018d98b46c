// The pipes themselves: tubes, end flanges and joints. Parts are built about +Y, and set at a station.
import {
  circle,
  degrees,
  hypot,
  noise,
  type Placement,
  roundPath,
  smoothstep,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { accent, brass, type Piece, steel, trim, weathered } from '../finish.js';
import { boltCircle, graded } from '../fittings.js';
import type { HardKit } from '../forms.js';
import { ARROW, DATA_PLATE } from '../labels.js';
import { turned } from '../moulded.js';
import { engrave, slot, stepped, weldRing } from '../seams.js';
import { hazardBand, smallStud, sticker } from '../services.js';
import { lockWhere, type PipeType } from '../sockets.js';
import { ALONG, BEND_RADII, bandStation, endsOf, type Line, type Station, yawOf } from './route.js';
import { type Run, spareAtLod2 } from './run.js';

/** How far a flange's face lies behind the socket's plane. */
const GASKET = 0.008;
const CHAMFER = 0.006;
const WELD = 0.014;
/** Where each painted ring starts and ends, past a line's joint. */
// biome-ignore format: a ring to a pair
const RINGS = [[0.085, 0.145], [0.165, 0.185]];

/** For a part that lies along +X, so that its +Z stays level. */
const setAt = (shape: Piece, { position, way }: Station): Piece =>
  shape
    .turn('z', degrees(Math.asin(way[1])))
    .turn('y', Math.abs(way[1]) > 0.99 ? 0 : yawOf(way))
    .move(...position);

const placeOf = ({ position, way }: Station, along = 0): Placement => ({
  position: vec.along(position, way, along),
  normal: way,
});

/** From 0 to 2. The top pipe's bends and the valve's flanges take triangles that LOD0 would spend on roundness. */
function spareAtLod0({ lines }: Run): number {
  const bends = lines[0].path.length - 2;
  if (bends > 2) return 0;
  return bends && lines.length < 3 ? 1 : 2;
}

/** The fewer and thinner the lines, the rounder each can be. */
export function sidesAlong(kit: HardKit, run: Run, pipe: PipeType): number {
  const { lines } = run;
  const rank = lines.findIndex((line) => line.pipe === pipe);
  if (kit.isFar) return pipe.radius > 0.08 ? 5 : pipe.radius > 0.04 ? 4 : 3;
  if (!kit.isNear) return pipe.bolts ? 8 : 6;
  const most = lines.length > 2 ? [16, 12, 7] : lines[0].pipe.radius > 0.08 ? [15, 11] : [19, 13];
  return graded(kit, [12, 9, 6][rank], most[rank] + spareAtLod0(run));
}

/** A flange shows its whole rim against the water, so it is rounder than its tube. */
function sidesOfFlange(kit: HardKit, run: Run, pipe: PipeType): number {
  const more = pipe === run.lines[0].pipe ? [8, 12, 14][spareAtLod0(run)] : 6 + spareAtLod0(run);
  return sidesAlong(kit, run, pipe) + (kit.tier === 'near' ? graded(kit, 5, more) : 4);
}

const coatOf = ({ bareLine }: Run, rank: number) => [(shape: Piece) => shape, bareLine ? steel : accent, trim][rank];

/** A ring from y = `back` to `face`: a flange, or for the smallest pipe a brass nut. */
function collar(kit: HardKit, run: Run, pipe: PipeType, back: number, face: number): Piece {
  const { radius, flange, bolts } = pipe;
  // Where no bore passes through, it closes in the tube with half the triangles of a ring.
  const inner = face < 0 ? 0.85 * radius : 0;
  const profile: Vec2[] = [
    [inner, back],
    [flange, back],
    [flange, face],
    [inner, face],
  ];
  if (!bolts) return brass(turned(kit, 6, 2 * CHAMFER, ...profile));
  const sides = sidesOfFlange(kit, run, pipe);
  return trim(weathered(turned(kit, sides, kit.isNear ? CHAMFER : 0, ...profile), 0.65, 0.1));
}

/** It lies along +X, with its face at x = 0. A hidden one has no bore. */
function gasket(kit: HardKit, { radius, lip, sides }: PipeType, hidden: boolean): Piece {
  if (kit.isFar) {
    const ring = (size: number, x: number): Vec3[] => circle(size, sides).map(([z, y]) => [x, y, z]);
    // Not locked: this level is built within its budget, and the HLOD could not afford the lips.
    return kit.loft([ring(0, -radius), ring(lip, 0)], { faceted: true });
  }
  const inside: Vec2[] = hidden
    ? [[0, 0]]
    : [
        [0.85 * radius, 0],
        [0, -1.4 * radius],
      ];
  const seal = turned(kit, sides, 0, [lip + GASKET, -GASKET - 0.002], [lip, 0], ...inside);
  return lockWhere(seal.turn('y', 90).turn('z', -90), (x) => x > -1e-6).surface('rubber');
}

/** LOD2's flange, or pair of them: a disc with a sharp rim, whose points are sunk in the pipe. */
const farFlange = (kit: HardKit, { flange }: PipeType, reach: number): Piece =>
  turned(kit, 6, 0, [0, -reach], [flange, 0], [0, reach]);

/** Round a flange's face, which is at the place and looks its way. */
const boltsOn = ({ radius, flange, bolts }: PipeType, place: Placement): Placement[] =>
  boltCircle(place, 0.42 * radius + 0.56 * flange, bolts).map((bolt) => ({ ...bolt, scale: flange / 0.178 }));

const reversed = (station: Station): Station => ({ ...station, way: vec.scale(station.way, -1) });

/** Pieces of a bend at LOD0. An offset's and a riser's turn half as far as the others. */
function bendSteps(kit: HardKit, { lines }: Run, rank: number): number {
  const corners = lines[rank].path.length - 2;
  if (kit.tier === 'source') return 12;
  if (corners === 2) return rank ? graded(kit, 2, 4) : graded(kit, 3, 5);
  if (rank) return graded(kit, 4, 7);
  return corners === 1 ? graded(kit, 5, 10) : graded(kit, 5, 4 + lines.length);
}

/** The tube, and the welds where each of its bends begins and ends. */
function addTube(kit: HardKit, run: Run, rank: number): void {
  const { pipe, path } = run.lines[rank];
  const [first, last] = endsOf(path).map(({ position, way }) =>
    vec.along(position, way, kit.isFar ? -GASKET / 2 : -GASKET - pipe.thickness / 2),
  );
  const corners = [first, ...path.slice(1, -1), last];
  const bend = Math.max(0.12, BEND_RADII * pipe.radius);
  const steps = kit.isFar
    ? rank > 0
      ? Number(path.length === 3 && spareAtLod2(run) > 0)
      : path.length > 4
        ? 1
        : Math.max(1, spareAtLod2(run))
    : kit.isNear
      ? bendSteps(kit, run, rank)
      : 2;
  // A bend of one piece is nearer to the arc if it starts later.
  const axis = steps ? roundPath(corners, steps > 1 ? bend : 0.7 * bend, steps) : corners;
  const tube = kit.sweep(kit.tier === 'source' ? stepped(axis, 0.03) : axis, {
    radius: pipe.radius,
    sides: sidesAlong(kit, run, pipe),
    ends: 'open',
    seam: vec.DOWN,
  });
  const coat = coatOf(run, rank);
  const joins = roundPath(corners, bend, 1);
  const leaks = [
    ...joins,
    run.lines[rank].joint.position,
    ...run.brackets.map(({ position }) => vec.along(position, vec.UP, pipe.height)),
  ];
  // Chips and rust start at welds, flanges and clamps, and weed takes to the shaded underside.
  const stained = tube.each((vertex) => {
    const nearest = Math.min(...leaks.map(([x, y, z]) => hypot(hypot(vertex.x - x, vertex.z - z), vertex.y - y)));
    vertex.red = 0.42 + 0.4 * smoothstep(pipe.radius + 0.12, pipe.radius + 0.01, nearest);
    vertex.green = 0.1 + 0.5 * smoothstep(pipe.radius + 0.07, pipe.radius, nearest);
    const under = (pipe.height - vertex.y) / pipe.radius;
    const sheltered = smoothstep(pipe.radius + 0.22, pipe.radius, nearest);
    const ragged =
      noise(4 * vertex.x, 9 * vertex.y, 4 * vertex.z, rank) + 0.4 * noise(19 * vertex.x, 7 * vertex.y, 19 * vertex.z);
    vertex.growth = Math.min(1.3, 1.2 * Math.max(-1.2, under) + 0.9 * sheltered + 0.9 * ragged - 0.05);
  });
  kit.part(pipe.type, coat(stained));
  if (!pipe.bolts) return;
  // Painted rings say what it carries.
  engrave(kit, `${pipe.type}-rings`, () =>
    RINGS.map(([from, to]) => {
      const ring = turned(kit, 48, 0, [pipe.radius + 0.0006, from], [pipe.radius + 0.0006, to]);
      return weathered(rank ? ring : accent(ring), 0.55, 0.2).place(placeOf(run.lines[rank].joint));
    }),
  );
  engrave(kit, `${pipe.type}-welds`, () => {
    const places = joins.slice(1, -1).map((position, at): Placement => {
      const other = joins[at % 2 ? at + 2 : at];
      return { position, normal: vec.direction(position, other) };
    });
    const ends = endsOf(path).map((end) => placeOf(end, -0.1));
    return [...places, ...ends].map((place) =>
      coat(weathered(weldRing(kit, pipe.radius, WELD), 0.9, 0.25).place(place)),
    );
  });
}

/** Both ends' flanges, and each pair of flanges between them. Returns the places of the bolts that hold the pairs. */
function addFlanges(kit: HardKit, run: Run, { pipe, path }: Line, pairs: readonly Station[]): Placement[] {
  const { type, thickness, flange } = pipe;
  const ends = endsOf(path);
  kit.part(
    `${type}-gaskets`,
    ends.map((end, side) => setAt(gasket(kit, pipe, run.hidden[side]), end)),
  );
  if (kit.isFar) {
    if (pipe !== run.lines[0].pipe) return [];
    kit.part(
      `${type}-joint`,
      pairs
        .slice(0, spareAtLod2(run) === 2 ? 3 : 1)
        .map((pair) => farFlange(kit, pipe, 2 * thickness).place(placeOf(pair))),
    );
    if (spareAtLod2(run))
      kit.part(
        `${type}-ends`,
        ends.map((end) => farFlange(kit, pipe, thickness).place(placeOf(end, -1.2 * thickness))),
      );
    return [];
  }
  const half = pipe.bolts ? thickness + GASKET / 2 : 0.035;
  kit.part(`${type}-ends`, collar(kit, run, pipe, -GASKET - thickness, -GASKET), {
    copies: ends.map((end) => placeOf(end)),
  });
  kit.part(
    `${type}-joint`,
    pairs.map((pair) => collar(kit, run, pipe, -half, half).place(placeOf(pair))),
  );
  if (!pipe.bolts) return [];
  engrave(kit, `${type}-marks`, () => [
    ...pairs.map((pair) =>
      steel(turned(kit, 48, 0, [flange, -0.007], [flange + 0.002, 0], [flange, 0.007])).place(placeOf(pair)),
    ),
    ...ends
      .flatMap((end) => [placeOf(end, -GASKET), placeOf(reversed(end), GASKET + thickness)])
      .flatMap((face) => boltsOn(pipe, face))
      .map((place) => slot(kit, 0.028, 0.028).place(place)),
  ]);
  return pairs.flatMap((pair) => [pair, reversed(pair)]).flatMap((side) => boltsOn(pipe, placeOf(side, half)));
}

function addMarkings(kit: HardKit, run: Run): void {
  const [main, second] = run.lines;
  const { pipe } = main;
  const band = hazardBand(kit, pipe.radius, 0.12, sidesAlong(kit, run, pipe));
  kit.part('band', setAt(band.turn('z', -90), bandStation(main)));
  const along = ({ path: [[x, y, z]] }: Line, distance: number): Vec3 => [x + distance, y, z];

  kit.part('stickers', [
    sticker(kit, DATA_PLATE, pipe.radius, 1.5 * pipe.radius)
      .turn('x', -15)
      .move(...along(main, ALONG.gauge + 0.03)),
    sticker(kit, ARROW, second.pipe.radius, 1.5 * second.pipe.radius)
      .turn('x', -15)
      .move(...along(second, ALONG.bracket + 0.18)),
  ]);
}

export function addLines(kit: HardKit, run: Run): void {
  const [bolts, ...lesserBolts] = run.lines.map((line, rank) => {
    addTube(kit, run, rank);
    const [x, y, z] = line.path[0];
    const besideValve = (side: number): Station => ({
      position: [x + ALONG.valve + side * (1.55 * line.pipe.radius + line.pipe.thickness), y, z],
      way: vec.RIGHT,
    });
    // With a third line there are no triangles for the valve's flanges, and it is welded in.
    return addFlanges(kit, run, line, [line.joint, ...(rank || run.lines.length > 2 ? [] : [-1, 1].map(besideValve))]);
  });
  if (!kit.isNear) return;
  addMarkings(kit, run);
  kit.part('bolts', smallStud(kit, 0.019), { copies: bolts });
  engrave(kit, 'lesser-bolts', () => lesserBolts.flat().map((place) => smallStud(kit, 0.019).place(place)));
}
