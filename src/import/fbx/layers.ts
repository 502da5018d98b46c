// A geometry's polygons as triangles, and its layers as a value for each of their corners.
import { need } from '../../io/errors.js';
import { triangulate } from '../polygon.js';
import { damaged, type FbxRecord } from './records.js';
import { numbersIn, textIn } from './scene.js';

/** For each corner of a polygon: its control point, and the polygon. */
export interface Corners {
  readonly points: Uint32Array;
  readonly polygons: Uint32Array;
  /** Three corners each. */
  readonly triangles: Uint32Array;
}

/** The last corner of each polygon is stored with its bits flipped. */
export function triangleCountOf(geometry: FbxRecord): number {
  const listed = numbersIn(geometry, 'PolygonVertexIndex');
  return Math.max(0, listed.length - 2 * listed.reduce((ends, point) => ends + Number(point < 0), 0));
}

export function cornersOf(geometry: FbxRecord, positions: Float32Array, leftOut: Set<string>): Corners {
  const listed = numbersIn(geometry, 'PolygonVertexIndex');
  const [points, polygons] = [new Uint32Array(listed.length), new Uint32Array(listed.length)];
  const triangles: number[] = [];
  let [first, polygon] = [0, 0];
  listed.forEach((stored, corner) => {
    const point = stored < 0 ? -stored - 1 : stored;
    if (point >= Math.floor(positions.length / 3))
      throw new Error(`a face uses vertex ${point}, of ${Math.floor(positions.length / 3)}`);
    points[corner] = point;
    polygons[corner] = polygon;
    if (stored >= 0) return;
    const sides = corner + 1 - first;
    if (sides < 3) leftOut.add('points and lines');
    else if (sides === 3) triangles.push(first, first + 1, corner);
    else for (const at of triangulate(positions, [...points.subarray(first, corner + 1)])) triangles.push(first + at);
    first = corner + 1;
    polygon++;
  });
  need(first === listed.length, damaged('its last face has no end'));
  return { points, polygons, triangles: Uint32Array.from(triangles) };
}

export const layersOf = (geometry: FbxRecord, kind: string): FbxRecord[] =>
  geometry.nodes.filter(({ name }) => name === `LayerElement${kind}`);

/** Which of a layer's entries each corner has. */
function entryFinder(layer: FbxRecord, { points, polygons }: Corners): ((corner: number) => number) | undefined {
  const mapping = textIn(layer, 'MappingInformationType');
  if (mapping === 'ByPolygonVertex') return (corner) => corner;
  if (mapping === 'ByPolygon') return (corner) => polygons[corner];
  if (['ByVertice', 'ByVertex', 'ByControlPoint'].includes(mapping)) return (corner) => points[corner];
  return mapping === 'AllSame' ? () => 0 : undefined;
}

/** `size` values for each corner, from the layer's array `name`. Undefined where the layer holds none. */
export function streamOf(layer: FbxRecord | undefined, name: string, size: number, corners: Corners) {
  const [entryOf, values] = [layer && entryFinder(layer, corners), layer ? numbersIn(layer, name) : []];
  if (!layer || !entryOf || !values.length) return undefined;
  const index = layer.nodes.find((child) => child.name.endsWith('Index'));
  const places = index && textIn(layer, 'ReferenceInformationType') !== 'Direct' && numbersIn(layer, index.name);
  const stream = new Float32Array(corners.points.length * size);
  for (let corner = 0; corner < corners.points.length; corner++) {
    const place = places ? places[entryOf(corner)] : entryOf(corner);
    // A corner that was never mapped has -1.
    if (place < 0) continue;
    if (!((place + 1) * size <= values.length)) throw new Error(damaged(`its ${name} do not fit its faces`));
    for (let k = 0; k < size; k++) stream[corner * size + k] = values[place * size + k];
  }
  return stream;
}
