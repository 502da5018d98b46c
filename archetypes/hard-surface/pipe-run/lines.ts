// The pipes themselves: tubes, end flanges and joints. Parts are built along +X, and set at a station.
import { circle, degrees, type Placement, roundPath, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim, weathered } from '../finish.js';
import { boltCircle, sidesOf } from '../fittings.js';
import { type HardKit, lathe, latheX } from '../forms.js';
import { hazardBand } from '../services.js';
import { lockWhere, type PipeType } from '../sockets.js';
import { BEND_RADII, bandStation, endsOf, type Station, yawOf } from './route.js';
import { type Run, spareAtLod2 } from './run.js';

/** How far a flange's face lies behind the socket's plane. */
const GASKET = 0.008;
const CHAMFER = 0.007;

const setAt = (shape: Piece, { position, way }: Station): Piece =>
  shape
    .turn('z', degrees(Math.asin(way[1])))
    .turn('y', Math.abs(way[1]) > 0.99 ? 0 : yawOf(way))
    .move(...position);

export const tubeSides = (kit: HardKit, { radius }: PipeType): number =>
  kit.isFar ? (radius > 0.08 ? 5 : radius > 0.04 ? 4 : 3) : sidesOf(kit, radius > 0.08 ? 14 : 12);

/** Its face is at x = 0 and looks along +X. A hidden one has no bore. */
function connector(kit: HardKit, pipe: PipeType, hidden: boolean): Piece {
  const { radius, lip, flange, thickness, sides } = pipe;
  const [face, back] = [-GASKET, -GASKET - thickness];

  if (kit.isFar) {
    const ring = (size: number, x: number): Vec3[] => circle(size, sides).map(([z, y]) => [x, y, z]);
    // Not locked: this level is built within its budget, and the HLOD could not afford the lips.
    return kit.loft([ring(0, -radius), ring(lip, 0)], { faceted: true });
  }
  const bore = 0.8 * radius;
  const throat: Vec2[] = kit.isNear
    ? [
        [bore, face],
        [0.5 * bore, -1.4 * radius],
      ]
    : [];
  const inside: Vec2[] = hidden ? [[0, 0]] : [[bore + GASKET, 0], ...throat, [0, -1.4 * radius]];
  const gasket = lockWhere(latheX(kit, sides, [lip + GASKET, face - 0.002], [lip, 0], ...inside), (x) => x > -1e-6);
  const rim: Vec2[] = kit.isNear
    ? [
        [flange - CHAMFER, back],
        [flange, back + CHAMFER],
        [flange, face - CHAMFER],
        [flange - CHAMFER, face],
      ]
    : [
        [flange, back],
        [flange, face],
      ];
  const collar = latheX(kit, Math.min(sides, sidesOf(kit)), [0.7 * radius, back], ...rim, [0.95 * lip, face]);
  return kit.group(gasket.surface('rubber'), pipe.bolts ? collar : collar.surface('metal'));
}

/** Two flanges with a gasket between them, or a union nut. */
function joint(kit: HardKit, { radius, flange, thickness, bolts, sides }: PipeType): Piece {
  const [gap, back] = [GASKET / 2, GASKET / 2 + thickness];
  if (!bolts) {
    const nut = latheX(kit, sides, [0.8 * radius, -0.04], [flange, -0.025], [flange, 0.025], [0.8 * radius, 0.04]);
    return nut.surface('metal');
  }
  const round = sidesOf(kit, 12);
  if (!kit.isNear)
    return latheX(kit, round, [0.8 * radius, -back], [flange, -back], [flange, back], [0.8 * radius, back]);
  const half = latheX(kit, round, [0.8 * flange, gap], [flange, gap], [flange, back], [0.8 * radius, back]);
  const gasket = latheX(kit, round, [0.93 * flange, -2 * gap], [0.93 * flange, 2 * gap]).surface('rubber');
  return kit.group(half, half.mirror('x'), gasket);
}

/** LOD2's flange, or pair of them: a disc with a sharp rim, whose points are sunk in the pipe. */
const farFlange = (kit: HardKit, { flange }: PipeType, reach: number): Piece =>
  latheX(kit, 6, [0, -reach], [1.04 * flange, 0], [0, reach]);

/** Bolt heads on the back of a flange whose face is at the station. */
function boltsBehind(
  { radius, flange, thickness, bolts }: PipeType,
  { position, way }: Station,
  gap: number,
): Placement[] {
  const centre = { position: vec.along(position, way, -gap - thickness), normal: vec.scale(way, -1) };
  return boltCircle(centre, 0.4 * radius + 0.58 * flange, bolts).map((place) => ({ ...place, scale: flange / 0.178 }));
}

export function addLines(kit: HardKit, run: Run): void {
  const { lines, hidden, bareLine } = run;
  const room = spareAtLod2(run);
  const bolts: Placement[] = [];
  const holes: Placement[] = [];
  for (const [rank, { pipe, path, joint: middle }] of lines.entries()) {
    const coat = (shape: Piece): Piece =>
      rank === 0 ? shape : rank === 1 && !bareLine ? trim(shape) : shape.surface('metal');
    const ends = endsOf(path);
    const [first, last] = ends.map(({ position, way }) =>
      vec.along(position, way, kit.isFar ? -GASKET / 2 : -GASKET - pipe.thickness / 2),
    );
    const corners = [first, ...path.slice(1, -1), last];
    const steps = kit.isFar ? (rank > 0 ? 0 : Math.max(1, room)) : kit.count(2, 4);
    const axis = steps ? roundPath(corners, Math.max(0.12, BEND_RADII * pipe.radius), steps) : corners;
    const tube = kit.sweep(axis, { radius: pipe.radius, sides: tubeSides(kit, pipe), ends: 'open', seam: vec.DOWN });
    const flanges = ends.map((end, side) => setAt(connector(kit, pipe, hidden[side]), end));
    if (kit.isFar && rank === 0 && room > 0)
      flanges.push(
        ...ends.map((end) => setAt(farFlange(kit, pipe, pipe.thickness).move(-1.2 * pipe.thickness, 0, 0), end)),
      );
    const painted = (shape: Piece): Piece => (rank === 1 && !bareLine ? trim(shape) : shape);
    kit.part(pipe.type, weathered(coat(tube)));
    kit.part(`${pipe.type}-ends`, painted(kit.group(...flanges)));
    if (!kit.isFar) kit.part(`${pipe.type}-joint`, weathered(painted(setAt(joint(kit, pipe), middle)), 0, 0.8));
    else if (rank === 0) kit.part(`${pipe.type}-joint`, setAt(farFlange(kit, pipe, 2 * pipe.thickness), middle));

    const reversed = { ...middle, way: vec.scale(middle.way, -1) };
    bolts.push(...ends.flatMap((end) => boltsBehind(pipe, end, GASKET)));
    bolts.push(...[middle, reversed].flatMap((side) => boltsBehind(pipe, side, GASKET / 2)));
    for (const end of ends.filter((_, side) => !hidden[side])) {
      const through = ({ position, scale }: Placement): Placement => ({
        position: vec.along(position, end.way, pipe.thickness + 0.001),
        normal: end.way,
        scale,
      });
      holes.push(...boltsBehind(pipe, end, GASKET).map(through));
    }
  }
  if (!kit.isNear) return;
  const [main] = lines;
  const band = hazardBand(kit, main.pipe.radius, 0.16, tubeSides(kit, main.pipe));
  kit.part('band', setAt(band.turn('z', -90), bandStation(main)));
  kit.part('bolts', lathe(kit, 6, [0.021, -0.002], [0.02, 0.014], [0, 0.022]).surface('metal'), { copies: bolts });
  kit.part('bolt-holes', lathe(kit, 6, [0.015, 0], [0, 0]).surface('rubber'), { copies: holes });
}
