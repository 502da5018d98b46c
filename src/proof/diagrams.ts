// Pictures that show how an asset is built. They are plain colours over one simply lit frame.

import { clamp } from '../geometry/scalar.js';
import { cornerAfter, measureFaces, transform } from '../model/merged-mesh.js';
import type { Collider, Model } from '../model/model.js';
import { wrapped } from '../model/pbr.js';
import { compose, identity, isGlass, matrixOf, poseOfMatrix } from '../model/walk.js';
import { colliderTriangles } from '../standard/gates/measure/collider-mesh.js';
import { findEdges } from '../standard/gates/measure/edges.js';
import { Rasteriser } from '../standard/gates/measure/rasteriser.js';
import { dot } from '../standard/gates/measure/vectors.js';
import { MASK_MEANINGS } from '../standard/rules.js';
import { direction, type Lens } from './camera.js';
import { type Canvas, type Colour, INK, type Segment } from './canvas.js';
import type { Frame } from './frame.js';
import { caption, legend, withCommas } from './labels.js';
import type { SurfacePoint } from './point.js';
import { paint, type Shader } from './render.js';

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
const GLASS_OPACITY = 0.45;
/** The edge between two faces of a collider is drawn unless they are this nearly in one plane. */
const FLAT_COSINE = 0.9999;

/** A frame with its backdrop, and the brightness of each fragment of it, which every diagram multiplies by a colour. */
export class Diagram {
  private readonly brightness: Float32Array;
  private readonly opacities: number[];

  constructor(
    readonly frame: Frame,
    private readonly backdrop: Canvas,
  ) {
    this.opacities = frame.mesh.materials.map((material) => (isGlass(material) ? GLASS_OPACITY : 1));
    this.brightness = new Float32Array(frame.solid.count + frame.glass.count).fill(-1);
  }

  /** `colour` writes bytes. `relief` is how much of the lighting shows, from 0 to 1. */
  paint(colour: Shader, relief = 1): Canvas {
    const { brightness, opacities, frame } = this;
    const toLight = Float64Array.from(direction(frame.lens.azimuth - 35, 45));
    const bytes = new Float64Array(3);
    let fragment = 0;
    return paint(frame, this.backdrop, (point, shown) => {
      if (brightness[fragment] < 0) {
        point.readNormal();
        brightness[fragment] = (0.66 + 0.34 * dot(point.smoothNormal, toLight)) * (0.65 + 0.35 * point.openness);
      }
      const light = (1 + (brightness[fragment++] - 1) * relief) / 255;
      colour(point, bytes);
      for (let k = 0; k < 3; k++) shown[k] += (bytes[k] * light - shown[k]) * opacities[point.slot];
    });
  }
}

function setColour(bytes: Float64Array, red: number, green: number, blue: number): void {
  bytes[0] = red;
  bytes[1] = green;
  bytes[2] = blue;
}

/** In pixels, from the centre of the point's pixel to the nearest side of its triangle. */
function distanceToSide({ frame: { points, lens }, vertices, pixel }: SurfacePoint): number {
  const y = ((pixel / lens.width) | 0) + 0.5;
  const x = (pixel % lens.width) + 0.5;
  let least = Infinity;
  for (let k = 0; k < 3; k++) {
    const from = vertices[k] * 3;
    const to = vertices[k === 2 ? 0 : k + 1] * 3;
    const dx = points[to] - points[from];
    const dy = points[to + 1] - points[from + 1];
    const area = (x - points[from]) * dy - (y - points[from + 1]) * dx;
    least = Math.min(least, (area * area) / (dx * dx + dy * dy));
  }
  return Math.sqrt(least);
}

export function wireframe(diagram: Diagram): Canvas {
  const canvas = diagram.paint((point, bytes) => {
    const ink = 0.85 * clamp(0.9 - distanceToSide(point));
    setColour(bytes, 226 - 216 * ink, 230 - 200 * ink, 236 - 170 * ink);
  });
  const { triangleCount, positions } = diagram.frame.mesh;
  return caption(
    canvas,
    'Wireframe',
    `${withCommas(triangleCount)} triangles, ${withCommas(positions.length / 3)} vertices`,
  );
}

/** The triangles, over a pale colour for each slot. */
export function topology(diagram: Diagram): Canvas {
  return diagram.paint((point, bytes) => {
    const ink = 0.85 * clamp(0.9 - distanceToSide(point));
    const colour = SLOT_COLOURS[point.slot % SLOT_COLOURS.length];
    for (let k = 0; k < 3; k++) bytes[k] = (100 + 0.6 * colour[k]) * (1 - ink);
  });
}

export function materials(diagram: Diagram): Canvas {
  const { mesh } = diagram.frame;
  const colourOf = (slot: number): Colour => SLOT_COLOURS[slot % SLOT_COLOURS.length];
  const canvas = diagram.paint(({ slot }, bytes) =>
    setColour(bytes, colourOf(slot)[0], colourOf(slot)[1], colourOf(slot)[2]),
  );
  const entries = mesh.materials.map(({ name }, slot) => {
    const count = mesh.materialOfTriangle.filter((other) => other === slot).length;
    return { colour: colourOf(slot), text: `${name}: ${withCommas(count)} triangles` };
  });
  return legend(caption(canvas, 'Materials'), entries);
}

/** One picture for each channel, from black at 0 to white at 255. */
export function masks(diagram: Diagram, { surface }: Model): Canvas[] {
  const values = diagram.frame.mesh.masks;
  return MASK_MEANINGS[surface].map((meaning, channel) => {
    const canvas = diagram.paint((point, bytes) => {
      const grey = 16 + point.blend(values, 4, channel) * (239 / 255);
      setColour(bytes, grey, grey, grey);
    }, 0.25);
    const sorted = values.filter((_, at) => at % 4 === channel).sort();
    return caption(canvas, `Mask ${'RGBA'[channel]}: ${sorted[0]} to ${sorted.at(-1)}`, meaning);
  });
}

/** Squares of the atlas, coloured by their place on the page so that seams show. */
export function checker(diagram: Diagram, uvs: Float32Array, squares: number): Canvas {
  return diagram.paint((point, bytes) => {
    const u = wrapped(point.blend(uvs, 2, 0), 'repeat');
    const v = wrapped(point.blend(uvs, 2, 1), 'repeat');
    // A product of triangle waves, steepened, has the squares' signs and soft edges.
    const across = Math.abs(((u * squares + 1.5) % 2) - 1) - 0.5;
    const down = Math.abs(((v * squares + 1.5) % 2) - 1) - 0.5;
    const light = 0.5 + 0.5 * clamp(across * 24, -1, 1) * clamp(down * 24, -1, 1);
    const [red, green, blue] = [40 + 170 * u, 70 + 110 * v, 200 - 140 * u];
    setColour(bytes, red + (245 - red) * light, green + (245 - green) * light, blue + (245 - blue) * light);
  });
}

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
  const canvas = diagram.paint((_, bytes) => setColour(bytes, 132, 137, 146));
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
