// The pressure hull: two skins with a window through both, and the collar that holds the dome.
import { TAU, type Vec2, type Vec3, vec } from '../../src/authoring/index.js';
import type { Dimensions } from './dimensions.js';
import {
  about,
  around,
  BOTH_SIDES,
  cap,
  type Piece,
  placeVertex,
  ringSector,
  rod,
  type SubmarineKit,
  stepsFor,
} from './forms.js';
import { type HullForm, onRing } from './hull-form.js';
import { SHEET } from './ornament.js';

/** Where the belly's stain begins. The keel is at about -1. */
const WATERLINE = -0.42;

/** A half skin's columns run down from the top. */
const uOf = (s: number): number => (1 - s) / 2;
const sOf = (u: number): number => 1 - 2 * u;

const outlineOf = (kit: SubmarineKit, form: HullForm, scale = 1): Vec2[] =>
  around(4 * kit.count(3, 12)).map((turn) => form.window(turn, scale));

function skin(kit: SubmarineKit, { hull }: Dimensions, form: HullForm): Piece {
  return kit.grid({
    columns: kit.count(10, hull.segments / 2),
    rows: kit.count(11, hull.rings - 1),
    holes: [outlineOf(kit, form).map(([u, v]) => [sOf(u), v])],
    point(vertex) {
      const u = uOf(vertex.s);
      placeVertex(vertex, form.point(u, vertex.t), form.normal(u, vertex.t));
      vertex.u = SHEET.hull[0] + vertex.s * Math.PI;
      vertex.v = SHEET.hull[1] + vertex.t * form.length;
      vertex.growth = (WATERLINE - vertex.y) / (1 + WATERLINE);
    },
  });
}

function lining(kit: SubmarineKit, { hull }: Dimensions, form: HullForm): Piece {
  const columns = kit.count(10, 24);
  const wall = kit.grid({
    columns,
    rows: kit.count(6, 16),
    holes: [outlineOf(kit, form).map(([u, v]) => [sOf(u), v / hull.bulkheadV])],
    point(vertex) {
      const [u, v] = [uOf(vertex.s), vertex.t * hull.bulkheadV];
      placeVertex(vertex, onRing(form.ring(v), u, hull.wall), form.normal(u, v));
      // Along z and not along the rings, whose tilt would crowd the quilting at the top.
      vertex.u = vertex.s * Math.PI * 0.92;
      vertex.v = -vertex.z;
    },
  });
  const end = form.ring(hull.bulkheadV);
  const bulkhead = kit.grid({
    columns,
    rows: kit.count(1, 3),
    point(vertex) {
      vertex.moveTo(vec.lerp([0, end.y, end.z], onRing(end, uOf(vertex.s), hull.wall), vertex.t));
      vertex.u = vertex.x;
      vertex.v = vertex.y;
    },
  });
  return kit.group(wall.flip(), bulkhead).surface('lining');
}

/** One face of the glazing: rows that contract from the opening's own outline to its middle. */
function pane(kit: SubmarineKit, form: HullForm, rows: number, lift: (bulge: number) => number): Piece {
  return kit.grid({
    columns: outlineOf(kit, form).length,
    rows,
    wrap: true,
    point(vertex) {
      const angle = (vertex.t * TAU) / 4;
      const [u, v] = form.window(vertex.s % 1, Math.cos(angle));
      vertex.moveTo(form.point(u, v, vertex.t ? lift(Math.sin(angle)) : 0));
    },
  });
}

function addWindows(kit: SubmarineKit, { hull, window }: Dimensions, form: HullForm): void {
  const outline = outlineOf(kit, form);
  const options = { ...BOTH_SIDES, parent: 'hull' };
  const edge = (inset: number): Vec3[] => outline.map(([u, v]) => onRing(form.ring(v), u, inset));
  const wall = kit.sheet([edge(0), edge(hull.wall)], { wrap: true });
  kit.part('window-wall', wall.surface('brass'), options);
  const border = (scale: number, tube: number, inset = 0): Piece =>
    rod(
      kit,
      outlineOf(kit, form, scale).map(([u, v]) => onRing(form.ring(v), u, inset)),
      tube,
      'loop',
    );
  kit.part('window-frame', border(window.frame, 0.017, -0.004), options);
  const outer = pane(kit, form, kit.count(2, window.rows), (bulge) => 0.004 + 0.028 * bulge);
  const inner = pane(kit, form, kit.count(1, 3), (bulge) => -0.012 * bulge).flip();
  kit.part('window-glass', kit.group(outer, inner).surface('glass'), options);
  if (!kit.isNear) return;
  kit.part('window-echo', border(window.echo, 0.006), options);
  kit.part('window-beading', border(1.02, 0.009, hull.wall), options);
}

function addCollar(kit: SubmarineKit, { collar }: Dimensions): void {
  const { centre, normal, radius, tube } = collar;
  const options = { parent: 'hull', copies: about(centre, normal, 6) };
  const steps = stepsFor(kit, radius);
  kit.part('collar', ringSector(kit, 6, [radius, 0], tube), options);
  // It closes the space between the two skins, and takes the ends of the cage.
  kit.part('sill', ringSector(kit, 6, [radius - 0.05, -0.004], 0.028, steps), options);
  if (kit.isFar) return;
  kit.part('bead', ringSector(kit, 6, [radius + 0.002, 0.045], 0.016, steps), options);
  if (!kit.isNear) return;
  const outward: Vec3 = [0, 0.2, -0.98];
  const rivet = cap(kit, collar.rivet, collar.rivet * 1.1, 110).surface('brass');
  const seated = rivet.place({ position: vec.scale(outward, tube - 0.001), normal: outward }).move(0, 0, -radius);
  kit.part('rivets', seated, { parent: 'collar', copies: about(centre, normal, collar.rivets) });
}

export function addHull(kit: SubmarineKit, table: Dimensions, form: HullForm): void {
  const { wall, bulkheadV } = table.hull;
  kit.part('hull', skin(kit, table, form), BOTH_SIDES);
  kit.part('lining', lining(kit, table, form), { ...BOTH_SIDES, parent: 'hull' });
  addWindows(kit, table, form);
  addCollar(kit, table);
  if (kit.isFar) return;
  const frames = [0.41, bulkheadV - 0.004].map((v) => {
    const { y, z, radius } = form.ring(v);
    return ringSector(kit, 2, [radius - wall - 0.005, 0], 0.015, kit.count(20, 40))
      .turn('x', 90)
      .move(0, y, z);
  });
  kit.part('frames', frames, { ...BOTH_SIDES, parent: 'lining' });
}
