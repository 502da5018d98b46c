// The pipes themselves: tubes, end flanges and joints. Parts are built along +X, and set at a station.
import { circle, type Placement, roundPath, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { type Piece, trim, weathered } from '../finish.js';
import { boltCircle, isFine, sidesOf } from '../fittings.js';
import { DOWN, spindle, stepped, type Tools, turned } from '../forms.js';
import { hazardBand } from '../services.js';
import { lockWhere, type PipeType } from '../sockets.js';
import { BEND_RADII, bandStation, endsOf, type Station, yawOf } from './route.js';
import { type Run, roomAtDistance } from './run.js';

/** How far a flange's face lies behind the socket's plane. */
const GASKET = 0.008;
const CHAMFER = 0.007;

const setAt = (shape: Piece, { position, way }: Station): Piece =>
  shape
    .turn('z', (Math.asin(way[1]) * 180) / Math.PI)
    .turn('y', Math.abs(way[1]) > 0.99 ? 0 : yawOf(way))
    .move(...position);

export const tubeSides = (kit: Tools, { radius }: PipeType): number =>
  kit.detail > 0 ? sidesOf(kit, radius > 0.08 ? 14 : 12) : radius > 0.08 ? 5 : radius > 0.04 ? 4 : 3;

/** Its face is at x = 0 and looks along +X. A hidden one has no bore. */
function connector(kit: Tools, pipe: PipeType, hidden: boolean): Piece {
  const { radius, lip, flange, thickness, sides } = pipe;
  const [face, back] = [-GASKET, -GASKET - thickness];

  if (kit.detail === 0) {
    const ring = (size: number, x: number): Vec3[] => circle(size, sides).map(([z, y]) => [x, y, z]);
    // Not locked: this level is built within its budget, and the HLOD could not afford the lips.
    return kit.loft([ring(0, -radius), ring(lip, 0)], { faceted: true });
  }
  const bore = 0.8 * radius;
  const throat: Vec2[] = isFine(kit)
    ? [
        [bore, face],
        [0.5 * bore, -1.4 * radius],
      ]
    : [];
  const inside: Vec2[] = hidden ? [[0, 0]] : [[bore + GASKET, 0], ...throat, [0, -1.4 * radius]];
  const gasket = lockWhere(spindle(kit, sides, [lip + GASKET, face - 0.002], [lip, 0], ...inside), (x) => x > -1e-6);
  const rim: Vec2[] = isFine(kit)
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
  const collar = spindle(kit, Math.min(sides, sidesOf(kit)), [0.7 * radius, back], ...rim, [0.95 * lip, face]);
  return kit.group(gasket.surface('rubber'), pipe.bolts ? collar : collar.surface('metal'));
}

/** Two flanges with a gasket between them, or a union nut. */
function joint(kit: Tools, { radius, flange, thickness, bolts, sides }: PipeType): Piece {
  const [gap, back] = [GASKET / 2, GASKET / 2 + thickness];
  if (!bolts) {
    const nut = spindle(kit, sides, [0.8 * radius, -0.04], [flange, -0.025], [flange, 0.025], [0.8 * radius, 0.04]);
    return nut.surface('metal');
  }
  const round = sidesOf(kit, 12);
  if (!isFine(kit))
    return spindle(kit, round, [0.8 * radius, -back], [flange, -back], [flange, back], [0.8 * radius, back]);
  const half = spindle(kit, round, [0.8 * flange, gap], [flange, gap], [flange, back], [0.8 * radius, back]);
  const gasket = spindle(kit, round, [0.93 * flange, -2 * gap], [0.93 * flange, 2 * gap]).surface('rubber');
  return kit.group(half, half.mirror('x'), gasket);
}

/** LOD2's flange, or pair of them: a disc with a sharp rim, whose points are sunk in the pipe. */
const farFlange = (kit: Tools, { flange }: PipeType, reach: number): Piece =>
  spindle(kit, 6, [0, -reach], [1.04 * flange, 0], [0, reach]);

/** Bolt heads on the back of a flange whose face is at the station. */
function boltsBehind(
  { radius, flange, thickness, bolts }: PipeType,
  { position, way }: Station,
  gap: number,
): Placement[] {
  const centre = { position: stepped(position, way, -gap - thickness), normal: stepped([0, 0, 0], way, -1) };
  return boltCircle(centre, 0.4 * radius + 0.58 * flange, bolts).map((place) => ({ ...place, scale: flange / 0.178 }));
}

export function addLines(kit: Tools, run: Run): void {
  const { lines, hidden, bareLine } = run;
  const room = roomAtDistance(run);
  const bolts: Placement[] = [];
  const holes: Placement[] = [];
  for (const [rank, { pipe, path, joint: middle }] of lines.entries()) {
    const coat = (shape: Piece): Piece =>
      rank === 0 ? shape : rank === 1 && !bareLine ? trim(shape) : shape.surface('metal');
    const ends = endsOf(path);
    const [first, last] = ends.map(({ position, way }) =>
      stepped(position, way, kit.detail > 0 ? -GASKET - pipe.thickness / 2 : -GASKET / 2),
    );
    const corners = [first, ...path.slice(1, -1), last];
    const steps = kit.detail > 0 ? kit.count(2, 4) : rank > 0 ? 0 : Math.max(1, room);
    const axis = steps ? roundPath(corners, Math.max(0.12, BEND_RADII * pipe.radius), steps) : corners;
    const tube = kit.sweep(axis, { radius: pipe.radius, sides: tubeSides(kit, pipe), ends: 'open', seam: DOWN });
    const flanges = ends.map((end, side) => setAt(connector(kit, pipe, hidden[side]), end));
    if (kit.detail === 0 && rank === 0 && room > 0)
      flanges.push(
        ...ends.map((end) => setAt(farFlange(kit, pipe, pipe.thickness).move(-1.2 * pipe.thickness, 0, 0), end)),
      );
    const painted = (shape: Piece): Piece => (rank === 1 && !bareLine ? trim(shape) : shape);
    kit.part(pipe.type, weathered(coat(tube)));
    kit.part(`${pipe.type}-ends`, painted(kit.group(...flanges)));
    if (kit.detail > 0) kit.part(`${pipe.type}-joint`, weathered(painted(setAt(joint(kit, pipe), middle)), 0, 0.8));
    else if (rank === 0) kit.part(`${pipe.type}-joint`, setAt(farFlange(kit, pipe, 2 * pipe.thickness), middle));

    const reversed = { ...middle, way: stepped([0, 0, 0], middle.way, -1) };
    bolts.push(...ends.flatMap((end) => boltsBehind(pipe, end, GASKET)));
    bolts.push(...[middle, reversed].flatMap((side) => boltsBehind(pipe, side, GASKET / 2)));
    for (const end of ends.filter((_, side) => !hidden[side])) {
      const through = ({ position, scale }: Placement): Placement => ({
        position: stepped(position, end.way, pipe.thickness + 0.001),
        normal: end.way,
        scale,
      });
      holes.push(...boltsBehind(pipe, end, GASKET).map(through));
    }
  }
  if (!isFine(kit)) return;
  const [main] = lines;
  const band = hazardBand(kit, main.pipe.radius, 0.16, tubeSides(kit, main.pipe));
  kit.part('band', setAt(band.turn('z', -90), bandStation(main)));
  kit.part('bolts', turned(kit, 6, [0.021, -0.002], [0.02, 0.014], [0, 0.022]).surface('metal'), { copies: bolts });
  kit.part('bolt-holes', turned(kit, 6, [0.015, 0], [0, 0]).surface('rubber'), { copies: holes });
}
