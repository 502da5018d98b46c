// Draws LOD0 from every side onto the sheet of an impostor.
import { vec3 } from 'gl-matrix';
import { AUTHORED, COORDINATES, CORNER, PART } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import { MaterialUploader, uploadDrawn } from '../likeness/upload.js';
import { axesOfView } from '../model/impostor.js';
import { boxOf, isCharted, type MergedMesh } from '../model/merged-mesh.js';
import type { Image, Impostor, Material, Vec3 } from '../model/model.js';
import { type Pbr, pbrOf } from '../model/pbr.js';
import { isOnPage } from '../model/walk.js';
import { THICKNESS_SHADE } from '../shader/constants.js';

/** An odd count puts views on the horizon and overhead. Their size is whole down to the last mip that is read. */
const [VIEWS, VIEW_SIZE, SIDE] = [9, 56, 512];
const MIPS = 4;
/** A view needs no finer mip of any page. */
const LONGEST_MAP = 256;
/** The share of the height whose masks stand for the foot, and for the top. */
const END_SHARE = 0.2;

/** What a material's maps do not say. */
export interface Finishes {
  /** On the shared route: uploads its Shading, with the mips that suit the sheet. */
  shadingOf(material: Material, texelsPerMetre: number): number;
  translucencyOf(material: Material): number;
  readonly alphaIsThickness: boolean;
}

function radiusAbout({ positions }: MergedMesh, [x, y, z]: Vec3): number {
  let most = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const dx = positions[at] - x;
    const dy = positions[at + 1] - y;
    const dz = positions[at + 2] - z;
    most = Math.max(most, dx * dx + dy * dy + dz * dz);
  }
  return Math.sqrt(most);
}

/** Its alpha is 0, since thickness is in the sheet. */
function meanMask({ positions, masks }: MergedMesh, low: number, high: number): number[] {
  const sums = new Float64Array(4);
  let count = 0;
  for (let vertex = 0; vertex < masks.length / 4; vertex++) {
    if (positions[vertex * 3 + 1] < low || positions[vertex * 3 + 1] > high) continue;
    for (let k = 0; k < 3; k++) sums[k] += masks[vertex * 4 + k];
    count++;
  }
  return Array.from(sums, (sum) => Math.round(sum / count));
}

/** A corner holds its translucency in place of a part, and where layers are blended, what `shadeFragment` reads. */
function uploadMesh(mesh: MergedMesh, { translucencyOf, alphaIsThickness }: Finishes): Float32Array {
  const corners = uploadDrawn(mesh);
  const { indices, masks, growth, materials, materialOfTriangle } = mesh;
  const translucencies = Float32Array.from(materials, translucencyOf);
  const shade = alphaIsThickness ? THICKNESS_SHADE / 255 : 0;
  for (let corner = 0, at = 0; corner < indices.length; corner++, at += CORNER) {
    const triangle = (corner / 3) | 0;
    corners[at + PART] = translucencies[materialOfTriangle[triangle]] * (1 - shade * masks[indices[corner] * 4 + 3]);
    if (materials[materialOfTriangle[triangle]].page !== 'tiles') continue;
    corners[at + COORDINATES + 2] = growth ? growth[indices[corner]] : 0;
    corners[at + COORDINATES + 3] = isCharted(mesh, triangle) ? 1 : 0;
    for (let k = 0; k < 4; k++) corners[at + AUTHORED + k] = masks[indices[corner] * 4 + k] / 255;
  }
  return corners;
}

const strengthOf = (material: Material): number => (isOnPage(material) && material.emissionStrength) || 1;

/** Glass is drawn solid, and the glow is scaled to fit a map. */
function solidOf(material: Material, brightest: number): Pbr {
  const { colorMap, normalMap, roughnessMetalMap, emissionMap, ...factors } = pbrOf(material);
  const glow = material.page === 'tiles' || emissionMap ? strengthOf(material) / brightest : 0;
  const maps = material.page !== 'tiles' && { colorMap, normalMap, roughnessMetalMap, emissionMap };
  return { ...factors, ...maps, transmission: 0, emission: [glow, glow, glow] };
}

/** The first five vectors of a PictureJob. */
function cameraOf(centre: Vec3, radius: number, column: number, row: number): number[] {
  const [right, up, toEye] = axesOfView(VIEWS, column, row);
  const axes = [VIEW_SIZE, -VIEW_SIZE, 1].map((scale, at) => vec3.scale([], [right, up, toEye][at], scale / radius));
  const columns = [0, 1, 2].flatMap((k) => [...axes.map((axis) => axis[k]), 0]);
  return [...columns, ...axes.map((axis, at) => (at < 2 ? VIEW_SIZE : 0) - vec3.dot(axis, centre)), 0, ...toEye, 0];
}

/** `from` and `to` are the views' first texels. */
function copyView(map: Uint8Array | Int32Array, from: number, to: number): void {
  const width = map.length / (SIDE * SIDE);
  for (let row = 0; row < VIEW_SIZE * SIDE; row += SIDE)
    map.copyWithin((to + row) * width, (from + row) * width, (from + row + VIEW_SIZE) * width);
}

/** The alpha above which as many filtered samples lie as the mip's mean says are covered. */
function cutoffOf(alphas: Float32Array, side: number): number {
  const counts = new Uint32Array(256);
  let covered = 0;
  for (let at = 0; at < side * (side - 1) - 1; at++) {
    covered += alphas[at] / 255;
    counts[(9 * alphas[at] + 3 * (alphas[at + 1] + alphas[at + side]) + alphas[at + side + 1]) >> 4]++;
  }
  let cutoff = 255;
  for (; cutoff > 1 && counts[cutoff] < covered; cutoff--) covered -= counts[cutoff];
  return cutoff / 255;
}

/** Thin things fade as they are filtered, so each mip has a cutoff that keeps its coverage. */
function cutoffsOf(baseColor: Uint8Array): number[] {
  const alphas = kernelMemory().f32(SIDE * SIDE);
  for (let texel = 0; texel < alphas.length; texel++) alphas[texel] = baseColor[texel * 4 + 3];
  return Array.from({ length: MIPS }, (_, mip) => {
    const side = SIDE >> mip;
    for (let texel = 0; mip > 0 && texel < side * side; texel++) {
      const at = 2 * texel + 2 * side * ((texel / side) | 0);
      alphas[texel] = (alphas[at] + alphas[at + 1] + alphas[at + 2 * side] + alphas[at + 2 * side + 1]) / 4;
    }
    return cutoffOf(alphas, side);
  });
}

/** `name` starts each map's. Their pixels are taken from `lasting`. */
export function drawImpostor(name: string, mesh: MergedMesh, finishes: Finishes, lasting: Scratch): Impostor {
  const { min, max, centre } = boxOf(mesh);
  // A texel of margin keeps the views apart.
  const radius = (radiusAbout(mesh, centre) * VIEW_SIZE) / (VIEW_SIZE - 2);
  const end = END_SHARE * (max[1] - min[1]);
  const emissionStrength = Math.max(...mesh.materials.map(strengthOf));
  const kernel = kernels();
  return borrowing((memory) => {
    const uploader = new MaterialUploader(LONGEST_MAP);
    const materials = uploader.upload(mesh.materials.map((material) => solidOf(material, emissionStrength)));
    const shadings = mesh.materials.map((material) =>
      material.page === 'tiles' ? finishes.shadingOf(material, VIEW_SIZE / (2 * radius)) : 0,
    );
    const empties = memory.i32(SIDE * SIDE).fill(-1);
    const maps = [4, 4, 4, 3].map((channels) => memory.u8(SIDE * SIDE * channels));
    const addresses = [empties, ...maps].map(({ byteOffset }) => byteOffset);
    const sheet = writeRecord([writeRecord(shadings.map(word)), SIDE, ...addresses].map(word));
    const scene = [
      uploadMesh(mesh, finishes).byteOffset,
      mesh.triangleCount,
      writeRecord(materials.map(word)),
      0,
      0,
      0,
    ];
    const planes = [0, 1, 2].map(() => memory.take(VIEW_SIZE * VIEW_SIZE * 16));
    const words = [...scene, VIEW_SIZE, ...planes, 0].map(word);
    // The octahedron's border folds onto itself, so most views there have a twin.
    const drawn = new Map<string, number>();
    for (let cell = 0; cell < VIEWS * VIEWS; cell++) {
      const [column, row] = [cell % VIEWS, Math.floor(cell / VIEWS)];
      const [camera, first] = [cameraOf(centre, radius, column, row), (row * SIDE + column) * VIEW_SIZE];
      const twin = drawn.get(`${camera}`);
      drawn.set(`${camera}`, first);
      if (twin === undefined) kernel.drawImpostorView(writeRecord([...camera, ...words]), sheet, first);
      else for (const map of [empties, ...maps]) copyView(map, twin, first);
    }

    const [baseColor, normal, orm, emission] = maps;
    const glows = emission.some((byte) => byte > 0);
    kernel.findBleedSources(empties.byteOffset, SIDE);
    kernel.coarsenSources(empties.byteOffset, SIDE);
    const finished = (role: string, map: Uint8Array): Image => {
      const channels = map.length === SIDE * SIDE * 4 ? 4 : 3;
      kernel.bleed(empties.byteOffset, SIDE, map.byteOffset, channels, Number(channels === 4 && map !== baseColor));
      const pixels = lasting.u8(map.length);
      pixels.set(map);
      return { name: `${name}_${role}`, width: SIDE, height: SIDE, channels, pixels };
    };
    return {
      views: VIEWS,
      viewSize: VIEW_SIZE,
      centre,
      radius,
      extents: [max[0] - centre[0], max[1] - centre[1], max[2] - centre[2]],
      cutoffs: cutoffsOf(baseColor),
      footMask: meanMask(mesh, min[1], min[1] + end),
      topMask: meanMask(mesh, max[1] - end, max[1]),
      emissionStrength,
      baseColor: finished('BaseColor', baseColor),
      normal: finished('Normal', normal),
      orm: finished('ORM', orm),
      ...(glows && { emission: finished('Emission', emission) }),
    };
  });
}
