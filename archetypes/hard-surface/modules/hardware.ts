// Small parts that the modules share. Like the family's fittings, each stands on the origin with +Y out of its host.
import {
  type Layer,
  type Placement,
  rectangle,
  ringAt,
  type Surface,
  shades,
  times,
  type Vec2,
  type Vec3,
} from '../../../src/authoring/index.js';
import { COLORS, glass } from '../../surfaces/library.js';
import { type Finish, finishSurfaces, lit, type Piece, type Slot, trim } from '../finish.js';
import { sidesOf } from '../fittings.js';
import { decalOnTop, type HardKit, lathe } from '../forms.js';
import { HAZARD } from '../labels.js';
import type { AddPart } from './section.js';

/** Metres of stencil to a metre of module: stripes must be broad to show on a page of this size. */
const STRIPE_SCALE = 0.42;

/** Thick acrylic with a little light behind it. Four slots leave none for glass that could be seen through. */
const PORT_GLASS: Layer = {
  ...glass.layers[0],
  name: 'port-glass',
  colors: shades(COLORS.lamp, 0.05, 0.11),
  glow: 0.8,
  relief: 0.012,
  cover: { growth: 1 },
};

/** A prop's dents and diffuser are finer than a module's texels. Its dents are made `coarser` times as large. */
export function moduleSurfaces(finish: Finish, coarser = 2.5): Record<Slot, Surface> {
  const surfaces = finishSurfaces(finish);
  const [paint, ...coats] = surfaces.casing.layers;
  const dented = { ...paint, metres: coarser * paint.metres, relief: coarser * (paint.relief ?? 0) };
  const [diffuser, ...displays] = surfaces.lamp.layers;
  const layers = [{ ...diffuser, metres: 1.2, relief: 0.004 }, ...displays, PORT_GLASS];
  return {
    ...surfaces,
    casing: { ...surfaces.casing, layers: [dented, ...coats] },
    lamp: { ...surfaces.lamp, layers },
  };
}

/** A profile of (radius, y), given flat, turned about +Y. */
export function latheUpTo(kit: HardKit, most: number, ...pairs: number[]): Piece {
  return kit.lathe(pointsOf(...pairs), { sides: sidesOf(kit, most) });
}

export const pointsOf = (...pairs: number[]): Vec2[] =>
  times(pairs.length / 2, (at) => [pairs[2 * at], pairs[2 * at + 1]]);

/** Hazard stripes on the faces that look along `facing` or against it, up to 0.25 m from `origin` along `up`. */
export function striped(shape: Piece, facing: Vec3, up: Vec3, origin: Vec3): Piece {
  const decal = { up, origin, at: HAZARD.at, scale: STRIPE_SCALE };
  return shape.decal({ ...decal, facing }).decal({ ...decal, facing: [-facing[0], -facing[1], -facing[2]] });
}

export const hazardStrip = (kit: HardKit, width: number, length: number, top = 0.008, thickness = 0.03): Piece =>
  decalOnTop(trim(kit.box(width, thickness, length).move(0, top - thickness / 2, 0)), HAZARD.at, STRIPE_SCALE);

/** Fills a convex outline of (x, z) that has an even number of points, facing up. */
export function lid(kit: HardKit, outline: readonly Vec2[], y: number): Piece {
  const columns = outline.length / 2 - 1;
  return kit.grid({
    columns,
    rows: 1,
    faceted: true,
    point(vertex) {
      const point = outline[vertex.row ? vertex.column : outline.length - 1 - vertex.column];
      vertex.u = point[0];
      vertex.v = -point[1];
      vertex.x = point[0];
      vertex.y = y;
      vertex.z = point[1];
    },
  });
}

/** A pressed plate with sloping sides, `width` along X. It has no underside, so it must lie on something flat. */
export function pad(kit: HardKit, width: number, length: number, height: number, corner = 0): Piece {
  const outline = (inset: number): Vec2[] =>
    rectangle(width - 2 * inset, length - 2 * inset, corner && corner - 0.586 * inset);

  const slope = Math.min(0.6 * height, 0.3 * width, 0.3 * length);
  const sides = kit.loft([ringAt(outline(0), -0.012), ringAt(outline(slope), height)], { faceted: true, open: true });
  return kit.weld(sides, lid(kit, outline(slope), height));
}

const glazed = (pane: Piece): Piece => lit(pane).set({ growth: 1 });

/** A deep frame round a domed pane. Its flat rim is `depth` high, and takes rivets at 0.87 of the radius. */
export function porthole(kit: HardKit, radius: number, depth: number, most = 16): Piece {
  // The same at every quality, and in the textures' source: a glossy pane would show the difference.
  const sides = kit.isNear ? most : sidesOf(kit);
  const frame = kit.lathe(pointsOf(radius, -0.012, radius, depth, 0.75 * radius, depth, 0.66 * radius, 0.012), {
    sides,
  });
  const pane = kit.lathe(pointsOf(0.7 * radius, 0.016, 0.42 * radius, 0.016 + 0.1 * radius, 0, 0.016 + 0.15 * radius), {
    sides,
  });
  return kit.group(trim(frame), glazed(pane));
}

/** A porthole's inner side, so low that it needs no bevel. */
export const bullseye = (kit: HardKit, radius: number): Piece =>
  kit.group(
    trim(kit.lathe(pointsOf(radius, -0.005, 0.68 * radius, 0.12 * radius), { sides: 12 })),
    glazed(kit.lathe(pointsOf(0.7 * radius, 0.1 * radius, 0, 0.2 * radius), { sides: 12 })),
  );

/** A caged signal lamp, 0.3 m tall. */
export function beacon(kit: HardKit, size = 1.3): Piece {
  const base = latheUpTo(kit, 12, 0.11, -0.03, 0.1, 0.11, 0, 0.11);
  const lens = latheUpTo(kit, 12, 0.07, 0.1, 0.07, 0.25);
  const cap = latheUpTo(kit, 12, 0, 0.24, 0.1, 0.24, 0.09, 0.28, 0, 0.31);
  return kit.group(trim(base), lit(lens), trim(cap)).scale(size);
}

/** A gas bottle that lies along Z, with its neck to the front. */
export function bottle(kit: HardKit, radius: number, length: number): Piece {
  const end = length / 2;
  const shoulder = kit.isFar ? [] : [0.87, 0.45, 0.5, 0.8];
  const dome = pointsOf(1, 0, ...shoulder, 0, 0.92).map(([r, y]): Vec2 => [r * radius, end - radius + y * radius]);
  const body = lathe(kit, sidesOf(kit), ...dome.map(([r, y]): Vec2 => [r, -y]).reverse(), ...dome);

  if (!kit.isNear) return body.turn('x', 90);
  const band = trim(
    latheUpTo(kit, 16, radius - 0.005, -0.06, radius + 0.012, -0.03, radius + 0.012, 0.03, radius - 0.005, 0.06),
  );
  const neck = stud(kit, 0.26 * radius, 0.06 + 0.2 * radius).move(0, end - 0.2 * radius, 0);
  return kit.group(body, band.move(0, 0.5 * end, 0), band.move(0, -0.5 * end, 0), neck).turn('x', 90);
}

/** A round head so low that it needs no bevel. */
export const rivet = (kit: HardKit): Piece =>
  kit.lathe(pointsOf(0.028, -0.003, 0, 0.016), { sides: 6 }).surface('metal');

/** Only LOD0 has them. */
export function addRivets(kit: HardKit, add: AddPart, name: string, copies: readonly Placement[]): void {
  if (kit.isNear) add(name, rivet(kit), { copies });
}

/** A hexagon head with half the triangles of the family's bolt: a module has dozens. */
export const stud = (kit: HardKit, radius: number, height = 0.62 * radius): Piece =>
  kit.lathe(pointsOf(radius, -0.003, 0.92 * radius, height, 0, height + 0.13 * radius), { sides: 6 }).surface('metal');
