// A pair of fins: a lens loft that grows out of the hull along its whole root, gilt edges, and a lamp pod at the tip.
import { mix, power, radians, shares, TAU, type Vec3, vec } from '../../src/authoring/index.js';
import type { Dimensions } from './dimensions.js';
import {
  BOTH_SIDES,
  brassLathe,
  hoop,
  lamp,
  type Piece,
  placeVertex,
  rod,
  type SubmarineKit,
  sidesFor,
} from './forms.js';
import type { HullForm } from './hull-form.js';
import { SHEET } from './ornament.js';
import type { Style } from './style.js';

type Fin = Dimensions['fin'];
/** `span` is 0 on the hull and 1 at the tip. `turn` runs from the leading edge over the top, and back underneath. */
type Skin = (span: number, turn: number) => Vec3;

/** How much of the span lies inside the hull. */
const SUNK = 0.04;
const turnAt = (chord: number): number => Math.acos(1 - 2 * chord) / TAU;

function axesOf({ roll }: Fin): { out: Vec3; up: Vec3 } {
  const [cosine, sine] = [Math.cos(radians(roll)), Math.sin(radians(roll))];
  return { out: [cosine, -sine, 0], up: [sine, cosine, 0] };
}

const tipOf = (fin: Fin, chord: number): Vec3 =>
  vec.along([0, fin.axisY, mix(fin.tip[0], fin.tip[1], chord)], axesOf(fin).out, fin.reach);

export const podCentre = (fin: Fin): Vec3 => vec.along(tipOf(fin, 0.5), axesOf(fin).out, 0.02);

export function skinOf(fin: Fin, form: HullForm, { bow }: Style): Skin {
  const { up } = axesOf(fin);
  return (span, turn) => {
    const chord = 0.5 - 0.5 * Math.cos(turn * TAU);
    const lens = (Math.sin(turn * TAU) * power(Math.sin(Math.PI * power(chord, 0.85)), 0.62)) / 2;
    const v = form.vAtZ(mix(fin.root[0], fin.root[1], chord));
    const root = form.point(0.25 - fin.roll / 360 + (lens * fin.thickness[0]) / (TAU * form.ring(v).radius), v);
    const tip = vec.along(tipOf(fin, chord), up, lens * fin.thickness[1]);
    const bowed = bow * (fin.reach - 0.4) * mix(0.7, 1.3, chord) * Math.sin(Math.PI * Math.max(0, span));
    return vec.along(vec.lerp(root, tip, span), vec.FRONT, bowed);
  };
}

function loft(kit: SubmarineKit, fin: Fin, skin: Skin, spans: readonly number[]): Piece {
  // The gilding is laid out in plan, along the line from the middle of the root to the middle of the tip.
  const [from, to] = [skin(0, turnAt(0.6)), skin(1, turnAt(0.6))];
  const lengthwise = vec.scale(vec.direction(from, to), SHEET.finLength / vec.distance(from, to));
  const crosswise = vec.cross(axesOf(fin).up, lengthwise);
  return kit.grid({
    columns: 2 * kit.count(2, 10),
    rows: spans.length - 1,
    wrap: true,
    point(vertex) {
      const [span, turn] = [spans[vertex.row], 1 - vertex.s];
      const point = skin(span, turn);
      const round = vec.sub(skin(span, turn - 1e-3), skin(span, turn + 1e-3));
      // The two edges are sharp, and have no normal of their own.
      placeVertex(vertex, point, turn % 0.5 ? vec.cross(round, vec.sub(skin(span + 1e-3, turn), point)) : undefined);
      vertex.u = SHEET.fin[0] + vec.dot(vec.sub(point, from), lengthwise);
      vertex.v = SHEET.fin[1] + vec.dot(vec.sub(point, from), crosswise);
    },
  });
}

function pod(kit: SubmarineKit, fin: Fin): Piece {
  const size = fin.pod;
  const half = (fin.tip[0] - fin.tip[1]) / 2 + 0.03;
  const sides = sidesFor(kit, size);
  const body = kit.isFar
    ? { y: [-1, -0.45, 0.4, 1], radius: [0, 1, 0.9, 0] }
    : { y: [-1, -0.9, -0.62, -0.2, 0.25, 0.65, 0.94], radius: [0.16, 0.42, 0.78, 1, 0.93, 0.68, 0.42] };
  const egg = brassLathe(kit, { y: body.y.map((y) => y * half), radius: body.radius.map((r) => r * size) }, sides)
    .surface('porcelain')
    .each((vertex) => {
      // Enamelled, as the fin's tip is.
      vertex.u = SHEET.fin[0] + SHEET.finLength + 0.3 * vertex.u;
      vertex.v = SHEET.fin[1] + 0.5 * vertex.v;
    });
  if (kit.isFar) return egg;
  const nose = brassLathe(kit, {
    y: [-1.16, -1.06, -1, -0.93].map((y) => y * half),
    radius: [0, 0.13, 0.28, 0.36].map((r) => r * size),
  });
  const belt = kit.isNear ? [hoop(kit, size, 0.007, -0.2 * half)] : [];
  return kit.group(egg, nose, lamp(kit, size * 0.5).move(0, 0.92 * half, 0), ...belt);
}

export function addFins(kit: SubmarineKit, name: string, fin: Fin, form: HullForm, style: Style): void {
  const skin = skinOf(fin, form, style);
  const spans = shares(kit.count(2, 8 * fin.reach)).map((share) => mix(-SUNK, 1, share));
  const options = { ...BOTH_SIDES, parent: name };
  kit.part(name, loft(kit, fin, skin, spans), { ...BOTH_SIDES, parent: 'hull' });
  kit.part(`${name}-pods`, pod(kit, fin).place({ position: podCentre(fin), normal: vec.BACK }), options);
  if (kit.isFar) return;
  const line = (turn: number, tube: number): Piece =>
    rod(
      kit,
      spans.map((span) => skin(span, turn)),
      tube,
    );
  const chords = shares(kit.count(2, 9));
  const fillet = (side: number): Piece =>
    rod(
      kit,
      chords.map((chord) => skin(0, side * turnAt(chord))),
      0.011,
      kit.isNear ? 'round' : 'open',
    );
  const gilt = [line(0, 0.0085), line(0.5, 0.0085), fillet(1), fillet(-1)];
  if (kit.isNear) gilt.push(line(turnAt(0.22), 0.0045), line(-turnAt(0.22), 0.0045));
  kit.part(`${name}-gilt`, gilt, options);
}
