import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { BumpScratch } from './bump.js';

/** The exports of assembly/index.ts, which says what each does. Arrays are passed as byte offsets into `heap`. */
export interface Kernels {
  readonly heap: BumpScratch;
  buildTree(root: number, corners: number, triangles: number, count: number, spare: number, work: number): number;
  setSurroundings(solids: number, creases: number, rays: number, reach: number, wear: number): void;
  setCopies(table: number): void;
  probeVertices(samples: number, count: number): void;
  isSeen(samples: number, count: number): number;
  noise3(x: number, y: number, z: number, seed: number): number;
  addNoise(field: number, size: number, columns: number, rows: number, amplitude: number, seed: number): void;
  fillCells(fields: number, size: number, columns: number, rows: number, jitter: number, seed: number): void;
  claimTexels(owners: number, depths: number, size: number, corners: number, triangles: number): void;
  paintPage(bake: number): void;
  unstep(map: number, spare: number, owners: number, size: number, corners: number): void;
  coarsen(colors: number, channels: number, normals: number, orm: number, texels: number): void;
  paintCauses(owners: number, size: number, corners: number, probes: number, page: number): void;
  drawImpostorView(picture: number, sheet: number, first: number): void;
  coarsenSources(sources: number, side: number): void;
  emboss(owners: number, heights: number, normals: number, size: number, texelsPerMetre: number): void;
  findBleedSources(owners: number, size: number): void;
  joinPatches(sources: number, size: number): void;
  bleed(sources: number, size: number, map: number, channels: number, withAlpha: number): void;
  findNearest(tree: number, samples: number, count: number, penalty: number): void;
  halveTexture(record: number, isSrgb: number): void;
  undoFilter(filter: number, filtered: number, above: number, row: number, bytes: number, channels: number): void;
  undoFourPaeths(filtered: number, above: number, pitch: number, bytes: number, channels: number): void;
  drawPicture(job: number): void;
  markDifference(one: number, other: number, size: number, backdrop: number, marks: number): void;
  countShifts(one: number, other: number, size: number, marks: number, counts: number, most: number): void;
  recordView(job: number): void;
  compareView(job: number): void;
  correctPage(job: number, memory: number, alphaStep: number): void;
  findTwins(indices: number, corners: number, slots: number): number;
  setMesh(positions: number, indices: number, tags: number, channels: number, stride: number): void;
  openEditor(vertices: number, triangles: number, spare: number, lock: number, leastDoubleArea: number): void;
  editedVertices(): number;
  editedTriangles(): number;
  removeTriangle(triangle: number): void;
  compact(): void;
  mendSlivers(): number;
  measureQuadrics(twins: number, faces: number, diagonal: number): void;
  collapseRound(twins: number, copies: number, excess: number, relaxation: number, tolerance: number): number;
  pushVertices(pushes: number): number;
  openLayout(triangles: number, twins: number, faces: number, u: number, v: number): number;
  beginUnwrap(
    area: number,
    widest: number,
    gutter: number,
    stretchLimit: number,
    slack: number,
    clearance: number,
  ): void;
  cutPieces(seeds: number): number;
  chartAreas(): number;
  stitchRound(order: number, round: number): void;
  listIslands(islands: number, uvs: number): number;
  planNest(side: number, margin: number, work: number): number;
  emptyNest(sparesQuarter: number): void;
  nestIsland(edges: number, edgeCount: number, scale: number, columns: number, rows: number): number;
  drawDepths(image: number): void;
  outlineDepths(image: number, covered: number): void;
  listBackFaces(image: number, list: number): number;
  strayShare(own: number, other: number): number;
  meanSurfaceError(before: number, after: number, facesBefore: number, facesAfter: number): number;
  fillColorTables(): void;
  clearView(view: number, drop: number, up: number, back: number): void;
  probeSurface(view: number, thing: number, corners: number, column: number, row: number): number;
  castOnFloor(shade: number, view: number, thing: number, floor: number, share: number): void;
  softenFloorShade(shade: number, cells: number, spare: number): void;
  finishFloorShade(shade: number): void;
  paintFloor(floor: number, pixels: number): void;
  paintFrame(style: number, view: number, pixels: number): void;
  drawThing(view: number, thing: number, clear: number): void;
  spreadCanopy(canopy: number, floor: number, spare: number): void;
  findContacts(view: number, contacts: number, spare: number): void;
  shadeView(water: number, before: number): void;
  addGlows(water: number): void;
  addPlume(water: number, x: number, y: number, z: number, mouth: number, seed: number): void;
  addMote(water: number, x: number, y: number, z: number, size: number): void;
  develop(
    radiances: number,
    width: number,
    height: number,
    haloFrom: number,
    halo: number,
    spare: number,
    bytes: number,
  ): void;
}

/** The module's own tables lie below this offset. */
const KERNEL_HEAP_START = 65536;
/** 1 GiB, fixed, because growing would detach every view. Pages that are never touched cost nothing. */
const MEMORY_PAGES = 16384;

let instance: Kernels | undefined;

/** This thread's instance. */
export function kernels(): Kernels {
  if (!instance) {
    const module = new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve('#kernels')));
    const memory = new WebAssembly.Memory({ initial: MEMORY_PAGES, maximum: MEMORY_PAGES });
    const heap = new BumpScratch(memory.buffer, KERNEL_HEAP_START);
    const imports = { env: { memory }, arrays: { take: (bytes: number): number => heap.take(bytes) } };
    instance = { ...new WebAssembly.Instance(module, imports).exports, heap } as unknown as Kernels;
    instance.fillColorTables();
  }
  return instance;
}
