// Faces that show a painter's marks get more of the page than their size would give them.
import type { Scratch } from '../../kernels/scratch.js';
import { facePlanes } from '../measure.js';
import { CHARTED, type Mesh, NONE, TAG_FLAGS, TAG_PART, TAG_SLOT, TAG_STRIDE, triangleCountOf } from '../mesh.js';
import { findTwins } from '../topology.js';

/** A painter's sheet: its rectangle of surface coordinates, and its pixels to a metre of them. */
export interface Sheet {
  readonly area: readonly number[];
  readonly pixelsPerMetre: number;
}

export interface DecalOptions {
  /** By slot. */
  readonly sheets: readonly (Sheet | undefined)[];
  readonly copies: ArrayLike<number>;
  /** What the page will give the rest. */
  readonly texelsPerMetre: number;
}

/** Joined triangles that lie on a sheet. */
interface Decal {
  readonly first: number;
  area: number;
  sheetPixels: number;
  zoom: number;
}

/** The share of the drawn surface that may be enlarged. The standard lets 15% differ, and the smallest islands need some. */
export const DECAL_SHARE = 0.07;
export const [LEAST_ZOOM, MOST_ZOOM] = [1.3, 4];
/** Of the surface's own texels: what one decal may add, and what all may. */
const [MOST_FOR_ONE, MOST_FOR_ALL] = [0.04, 0.16];

/** For each triangle, the pixels of its sheet that it shows; 0 where it lies on none. */
function sheetPixelsOf(mesh: Mesh, sheets: DecalOptions['sheets'], scratch: Scratch): Float32Array {
  const { tags, channels, layout } = mesh;
  const pixels = scratch.f32(triangleCountOf(mesh));
  const [u, stride] = [layout.indexOf('u'), layout.length];
  for (let triangle = 0; triangle < pixels.length; triangle++) {
    const sheet = sheets[tags[triangle * TAG_STRIDE + TAG_SLOT]];
    if (!(sheet && tags[triangle * TAG_STRIDE + TAG_FLAGS] & CHARTED)) continue;
    const a = triangle * 3 * stride + u;
    const b = a + stride;
    const c = b + stride;
    const across = (channels[a] + channels[b] + channels[c]) / 3;
    const down = (channels[a + 1] + channels[b + 1] + channels[c + 1]) / 3;
    if (across < sheet.area[0] || across > sheet.area[2] || down < sheet.area[1] || down > sheet.area[3]) continue;
    const doubled =
      (channels[b] - channels[a]) * (channels[c + 1] - channels[a + 1]) -
      (channels[c] - channels[a]) * (channels[b + 1] - channels[a + 1]);
    pixels[triangle] = (Math.abs(doubled) / 2) * sheet.pixelsPerMetre * sheet.pixelsPerMetre;
  }
  return pixels;
}

/** Writes each triangle's place among the decals, plus 1, to `owners`. */
function findDecals(mesh: Mesh, pixels: Float32Array, faces: Float64Array, owners: Int32Array, scratch: Scratch) {
  const twins = findTwins(mesh, scratch);
  const waiting = scratch.i32(pixels.length);
  const decals: Decal[] = [];
  for (let first = 0; first < pixels.length; first++) {
    if (!pixels[first] || owners[first]) continue;
    const decal = { first, area: Number.MIN_VALUE, sheetPixels: Number.MIN_VALUE, zoom: 1 };
    owners[first] = decals.push(decal);
    waiting[0] = first;
    for (let count = 1; count > 0; ) {
      const triangle = waiting[--count];
      decal.area += faces[triangle * 4 + 3];
      decal.sheetPixels += pixels[triangle];
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        const other = (twins[corner] / 3) | 0;
        if (twins[corner] === NONE || !pixels[other] || owners[other]) continue;
        owners[other] = decals.length;
        waiting[count++] = other;
      }
    }
  }
  return decals;
}

function totalsOf({ tags }: Mesh, faces: Float64Array, copies: ArrayLike<number>) {
  const total = { own: Number.MIN_VALUE, drawn: Number.MIN_VALUE };
  for (let triangle = 0; triangle < faces.length / 4; triangle++) {
    total.own += faces[triangle * 4 + 3];
    total.drawn += faces[triangle * 4 + 3] * copies[tags[triangle * TAG_STRIDE + TAG_PART]];
  }
  return total;
}

/**
 * For each triangle, how many times the page's density it gets: as much as its sheet has, where there is room. The
 * smallest decals are served first, since their lettering is the finest, and each may take an even share of what is left.
 * Undefined where none gets more.
 */
export function decalZooms(mesh: Mesh, options: DecalOptions, scratch: Scratch): Float32Array | undefined {
  const { sheets, copies, texelsPerMetre } = options;
  if (!sheets.some(Boolean)) return undefined;
  const faces = facePlanes(mesh, scratch);
  const owners = scratch.i32(triangleCountOf(mesh));
  const decals = findDecals(mesh, sheetPixelsOf(mesh, sheets, scratch), faces, owners, scratch);
  const total = totalsOf(mesh, faces, copies);
  let [drawnLeft, texelsLeft] = [DECAL_SHARE * total.drawn, MOST_FOR_ALL * total.own];
  const wanted = ({ sheetPixels, area }: Decal): number => Math.sqrt(sheetPixels / area) / texelsPerMetre;
  const served: Decal[] = [];
  for (const decal of decals.toSorted((a, b) => a.area - b.area)) {
    const drawn = decal.area * copies[mesh.tags[decal.first * TAG_STRIDE + TAG_PART]];
    if (wanted(decal) < LEAST_ZOOM || drawn > drawnLeft) continue;
    drawnLeft -= drawn;
    served.push(decal);
  }
  served.forEach((decal, place) => {
    const texels = Math.min(texelsLeft / (served.length - place), MOST_FOR_ONE * total.own);
    const zoom = Math.min(wanted(decal), MOST_ZOOM, Math.sqrt(1 + texels / decal.area));
    if (zoom < LEAST_ZOOM) return;
    decal.zoom = zoom;
    texelsLeft -= decal.area * (zoom * zoom - 1);
  });
  if (decals.every(({ zoom }) => zoom === 1)) return undefined;
  const zooms = scratch.f32(owners.length);
  for (let triangle = 0; triangle < zooms.length; triangle++)
    zooms[triangle] = owners[triangle] ? decals[owners[triangle] - 1].zoom : 1;
  return zooms;
}
