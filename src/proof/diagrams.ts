// Pictures that show how an asset is built. They are plain colours over one simply lit frame.

import { clamp } from '../geometry/scalar.js';
import { word, writeRecord } from '../kernels/memory.js';
import { cornerAfter, measureFaces, transform } from '../model/merged-mesh.js';
import type { Collider, Model } from '../model/model.js';
import { compose, identity, isGlass, matrixOf, poseOfMatrix } from '../model/walk.js';
import { colliderTriangles } from '../standard/gates/measure/collider-mesh.js';
import { findEdges } from '../standard/gates/measure/edges.js';
import { Rasteriser } from '../standard/gates/measure/rasteriser.js';
import { MASK_MEANINGS } from '../standard/rules.js';
import { direction, type Lens } from './camera.js';
import { type Canvas, type Colour, INK, type Segment } from './canvas.js';
import { type Frame, paint } from './frame.js';
import { caption, legend, withCommas } from './labels.js';

export const SLOT_COLOURS: readonly Colour[] = [
  [96, 165, 235],
  [245, 166, 70],
  [110, 205, 135],
  [232, 104, 130],
  [176, 135, 235],
  [235, 220, 95],
  [85, 210, 210],
  [200, 160, 130],
];
const SOLID: Colour = [95, 240, 140];
const TRIGGER: Colour = [255, 190, 70];
const AXIS_COLOURS: readonly Colour[] = [
  [255, 95, 95],
  [130, 235, 95],
  [95, 160, 255],
];
const [GLASS_OPACITY, INK_OPACITY] = [0.45, 0.85];
/** The edge between two faces of a collider is drawn unless they are this nearly in one plane. */
const FLAT_COSINE = 0.9999;

/** What a diagram shows on the surface. Colours are of 255. */
interface Look {
  readonly colourOf?: (slot: number) => Colour;
  /** Draws the triangles' sides. */
  readonly ink?: Colour;
  /** In place of a colour: one channel of the masks, or a checker on one set of coordinates. */
  readonly mask?: number;
  readonly checker?: { readonly set: number; readonly squares: number };
  /** How much of the lighting shows, from 0 to 1. */
  readonly relief?: number;
}

/** A frame with its backdrop. */
export interface Diagram {
  readonly frame: Frame;
  readonly backdrop: Canvas;
}

const shares = (colour: Colour): number[] => colour.map((byte) => byte / 255);
const slotColour = (slot: number): Colour => SLOT_COLOURS[slot % SLOT_COLOURS.length];

const draw = ({ frame, backdrop }: Diagram, { colourOf = slotColour, ink, mask, checker, relief = 1 }: Look): Canvas =>
  paint(frame, backdrop, () => {
    const colours = frame.mesh.materials.flatMap((material, slot) => [
      ...shares(colourOf(slot)),
      isGlass(material) ? GLASS_OPACITY : 1,
    ]);
    const diagram = writeRecord([
      ...[...direction(frame.lens.azimuth - 35, 45), 0],
      ...(ink ? [...shares(ink), INK_OPACITY] : [0, 0, 0, 0]),
      ...[0, 1, 2, 3].map((channel) => Number(channel === mask)),
      ...[0, 0, 1, 1].map((set) => Number(set === checker?.set)),
      ...[checker?.squares ?? 0, relief, word(writeRecord(colours))],
    ]);
    return writeRecord([diagram, 0, 0, 0].map(word));
  });

export function wireframe(diagram: Diagram): Canvas {
  const { triangleCount, positions } = diagram.frame.mesh;
  return caption(
    draw(diagram, { colourOf: () => [226, 230, 236], ink: [10, 30, 66] }),
    'Wireframe',
    `${withCommas(triangleCount)} triangles, ${withCommas(positions.length / 3)} vertices`,
  );
}

/** The triangles, over a pale colour for each slot. */
export function topology(diagram: Diagram): Canvas {
  const colourOf = (slot: number): Colour => {
    const [red, green, blue] = slotColour(slot).map((byte) => 100 + 0.6 * byte);
    return [red, green, blue];
  };
  return draw(diagram, { colourOf, ink: [0, 0, 0] });
}

export function materials(diagram: Diagram): Canvas {
  const { mesh } = diagram.frame;
  const counts = mesh.materials.map(() => 0);
  for (const slot of mesh.materialOfTriangle) counts[slot]++;
  const entries = mesh.materials.map(({ name }, slot) => ({
    colour: slotColour(slot),
    text: `${name}: ${withCommas(counts[slot])} triangles`,
  }));
  return legend(caption(draw(diagram, {}), 'Materials'), entries);
}

/** One picture for each channel, from black at 0 to white at 255. */
export function masks(diagram: Diagram, { surface }: Model): Canvas[] {
  const values = diagram.frame.mesh.masks;
  return MASK_MEANINGS[surface].map((meaning, mask) => {
    let [least, most] = [255, 0];
    for (let at = mask; at < values.length; at += 4) {
      least = Math.min(least, values[at]);
      most = Math.max(most, values[at]);
    }
    return caption(draw(diagram, { mask, relief: 0.25 }), `Mask ${'RGBA'[mask]}: ${least} to ${most}`, meaning);
  });
}

/** Squares of one set of coordinates. */
export const checker = (diagram: Diagram, set: number, squares: number): Canvas =>
  draw(diagram, { checker: { set, squares } });

/** The creases of some colliders: those on the side that faces the camera, then the rest. */
function colliderEdges(model: Model, colliders: readonly Collider[], lens: Lens): [Segment[], Segment[]] {
  const near: Segment[] = [];
  const far: Segment[] = [];
  for (const collider of colliders) {
    const mesh = colliderTriangles(model, [collider]);
    const { indices } = mesh;
    const { faceNormals: normals } = measureFaces(mesh);
    const points = lens.project(mesh.positions);
    const rasteriser = new Rasteriser(points, 0, 0);
    const isNear = (at: number): boolean => rasteriser.winding(indices[at], indices[at + 1], indices[at + 2]) < 0;
    for (const [corner, edge] of findEdges(mesh).edgeOfCorner.entries()) {
      const [i, j] = [corner - (corner % 3), edge - (edge % 3)];
      if (normals[i] * normals[j] + normals[i + 1] * normals[j + 1] + normals[i + 2] * normals[j + 2] > FLAT_COSINE)
        continue;
      const [from, to] = [indices[corner] * 3, indices[cornerAfter(corner)] * 3];
      (isNear(i) || isNear(j) ? near : far).push([points[from], points[from + 1], points[to], points[to + 1]]);
    }
  }
  return [near, far];
}

/** Each marker's axes and name. A name that would cover another moves down. Bones are too many to name, and are dots. */
function drawMarkers(canvas: Canvas, model: Model, lens: Lens): void {
  const reach = (26 * lens.distance) / lens.focalLength;
  const labels: { x: number; y: number }[] = [];
  for (const marker of model.markers) {
    const ends = Float64Array.of(0, 0, 0, reach, 0, 0, 0, reach, 0, 0, 0, reach);
    const { translation, rotation } = poseOfMatrix(matrixOf(model, marker));
    transform(ends, 3, compose(identity(), { translation, rotation }), 'points');
    const [x, y, , ...tips] = lens.project(ends);
    if (marker.role === 'bone' || (model.imported && marker.role === 'pivot')) {
      canvas.stroke([[x, y, x, y]], 4, INK);
      continue;
    }
    for (const [axis, colour] of AXIS_COLOURS.entries())
      canvas.stroke([[x, y, tips[axis * 3], tips[axis * 3 + 1]]], 2, colour);
    canvas.stroke([[x, y, x, y]], 6, INK);
    const label = { x, y: Math.round(y) + 26 };
    while (labels.some((other) => Math.abs(other.x - x) < 130 && Math.abs(other.y - label.y) < 14)) label.y += 14;
    labels.push(label);
    canvas.write(marker.name, x, label.y, { size: 9.5, anchor: clamp(x / canvas.width) });
  }
}

export function colliders(diagram: Diagram, model: Model): Canvas {
  const canvas = draw(diagram, { colourOf: () => [132, 137, 146] });
  const kinds = [false, true].map((trigger) => ({
    colour: trigger ? TRIGGER : SOLID,
    name: trigger ? 'Triggers' : 'Solid',
    members: model.colliders.filter((collider) => collider.trigger === trigger),
  }));
  for (const { colour, members } of kinds) {
    const [near, far] = colliderEdges(model, members, diagram.frame.lens);
    canvas.stroke(far, 0.9, colour, 0.25);
    canvas.stroke(near, 1.3, colour);
  }
  drawMarkers(canvas, model, diagram.frame.lens);
  const entries = kinds.map(({ colour, name, members }) => {
    const types = members.map(({ shape }) => shape.type);
    const counts = [...new Set(types)].map((type) => `${types.filter((other) => other === type).length} ${type}`);
    return { colour, text: `${name}: ${counts.join(', ') || 'none'}` };
  });
  return legend(caption(canvas, 'Colliders and sockets'), entries);
}
