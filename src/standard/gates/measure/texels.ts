// Statistics of the texels that a material shows: its islands on a baked page, or the whole of a tile.
import { heapScratch, type Scratch } from '../../../kernels/scratch.js';
import type { MergedMesh } from '../../../model/merged-mesh.js';
import type { Image, PageMaterial } from '../../../model/model.js';
import { isAlphaTested } from '../../../model/pbr.js';
import { IntList } from './int-list.js';
import type { Page } from './page.js';

export interface TexelFigures {
  readonly material: PageMaterial;
  /** Of the level's surface. */
  readonly share: number;
  /** The share of its texels that glow. One emission page may serve every material of a level. */
  readonly glowing: number;
  /** The share that do not glow, and have a base colour channel at 0 or 255. */
  readonly clipped: number;
  /** The mean, in linear light. */
  readonly luminance: number;
  /** The standard deviation of the base colour's channels, of 255. */
  readonly deviation: number;
  /** The mean tilt of the normal map, in degrees. */
  readonly slope: number;
  /** From 1 where green is up to -1 where it is down; 0 where there is too little relief to tell. */
  readonly greenAgreement: number;
}

const SAMPLES = 50_000;
/** Of 255. */
const MIN_GLOW = 16;
/** In steps of 255, squared. Rounding alone gives about a sixth. */
const MIN_RELIEF = 2;
const MIN_RELIEF_SAMPLES = 100;
const WANTED_RELIEF_SAMPLES = 10_000;

/** From an sRGB byte to linear light. */
export const LINEAR = Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : Math.exp(2.4 * Math.log((byte / 255 + 0.055) / 1.055)),
);

/** Texels of a square grid of side `size`, as indices. `inner` ones have used texels to the right and below. */
interface Samples {
  readonly size: number;
  readonly all: Int32Array;
  readonly inner: Int32Array;
}

/** An odd stride visits every column of a page whose side is a power of two. */
const strideFor = (size: number): number => Math.floor((size * size) / SAMPLES) | 1;

/** Every `stride`th texel that is wanted. */
function texelsWhere(size: number, stride: number, isWanted: (texel: number) => boolean, scratch: Scratch): Int32Array {
  const texels = new IntList(scratch);
  for (let texel = 0; texel < size * size; texel += stride) if (isWanted(texel)) texels.push(texel);
  return texels.view();
}

function sampleTile({ width: size }: Image, scratch: Scratch): Samples {
  const isInner = (texel: number): boolean => texel % size < size - 1 && texel < size * (size - 1);
  const [all, inner] = [() => true, isInner].map((isWanted) => texelsWhere(size, strideFor(size), isWanted, scratch));
  return { size, all, inner };
}

function samplePage(
  { size, owners }: Page,
  { materials, materialOfTriangle }: MergedMesh,
  scratch: Scratch,
): Samples[] {
  const isInner = (texel: number): boolean =>
    owners[texel + 1] > 0 && owners[texel + size] > 0 && owners[texel + size + 1] > 0;
  const stride = strideFor(size);
  const lists = materials.map(() => ({ all: new IntList(scratch), inner: new IntList(scratch) }));
  for (let texel = 0; texel < owners.length; texel += stride) {
    if (owners[texel] === 0) continue;
    const { all, inner } = lists[materialOfTriangle[owners[texel] - 1]];
    all.push(texel);
    if (isInner(texel)) inner.push(texel);
  }
  return lists.map((list, material) => {
    const [all, inner] = [list.all.view(), list.inner.view()];
    if (inner.length < MIN_RELIEF_SAMPLES || inner.length >= WANTED_RELIEF_SAMPLES) return { size, all, inner };
    // Among a few hundred samples one crease outweighs all the relief, so a small material is sampled more closely.
    const closer = Math.floor((stride * inner.length) / WANTED_RELIEF_SAMPLES) | 1;
    const isOwn = (texel: number): boolean =>
      owners[texel] > 0 && materialOfTriangle[owners[texel] - 1] === material && isInner(texel);
    return { size, all, inner: texelsWhere(size, closer, isOwn, scratch) };
  });
}

/** Where a texel of the sampled grid lies in a map, which may have another size. */
function offsetIn({ width, height, channels }: Image, texel: number, size: number): number {
  if (width === size && height === size) return texel * channels;
  return (
    (Math.floor((Math.floor(texel / size) * height) / size) * width + Math.floor(((texel % size) * width) / size)) *
    channels
  );
}

function glows(emission: Image, texel: number, size: number): boolean {
  const at = offsetIn(emission, texel, size);
  return Math.max(emission.pixels[at], emission.pixels[at + 1], emission.pixels[at + 2]) >= MIN_GLOW;
}

function measureColour(
  baseColor: Image,
  { size, all }: Samples,
  leastAlpha: number,
  emission?: Image,
): Pick<TexelFigures, 'glowing' | 'clipped' | 'luminance' | 'deviation'> | undefined {
  const { pixels } = baseColor;
  const sums = new Float64Array(3);
  let count = 0;
  let glowing = 0;
  let clipped = 0;
  let luminance = 0;
  let squares = 0;
  for (let sample = 0; sample < all.length; sample++) {
    const texel = all[sample];
    const at = offsetIn(baseColor, texel, size);
    if (leastAlpha > 0 && pixels[at + 3] < leastAlpha) continue;
    const red = pixels[at];
    const green = pixels[at + 1];
    const blue = pixels[at + 2];
    count++;
    if (emission && glows(emission, texel, size)) glowing++;
    else if (Math.min(red, green, blue) === 0 || Math.max(red, green, blue) === 255) clipped++;
    luminance += 0.2126 * LINEAR[red] + 0.7152 * LINEAR[green] + 0.0722 * LINEAR[blue];
    squares += red * red + green * green + blue * blue;
    for (let k = 0; k < 3; k++) sums[k] += pixels[at + k];
  }
  if (count === 0) return undefined;
  const variance = (squares - sums.reduce((total, sum) => total + (sum * sum) / count, 0)) / (3 * count);
  return {
    glowing: glowing / count,
    clipped: clipped / count,
    luminance: luminance / count,
    deviation: Math.sqrt(Math.max(0, variance)),
  };
}

function meanSlope(normal: Image, { size, all }: Samples): number {
  const { pixels } = normal;
  let sum = 0;
  for (let sample = 0; sample < all.length; sample++) {
    const texel = all[sample];
    const at = offsetIn(normal, texel, size);
    const x = pixels[at] - 127.5;
    const y = pixels[at + 1] - 127.5;
    sum += Math.atan2(Math.sqrt(x * x + y * y), pixels[at + 2] - 127.5);
  }
  return (sum / all.length) * (180 / Math.PI);
}

/**
 * The slopes of a height field have no curl: the slope along U changes down the page as the slope along V changes
 * across it. Flipping green negates one of the two. A texel with relief votes the flipped map's squared curl less the
 * map's own, over their sum. Votes are equal, or one crease would outweigh a whole smooth screen.
 */
function greenAgreement(normal: Image, { size, inner }: Samples): number {
  const { pixels } = normal;
  let votes = 0;
  let voters = 0;
  for (let sample = 0; sample < inner.length; sample++) {
    const texel = inner[sample];
    const here = offsetIn(normal, texel, size);
    const right = offsetIn(normal, texel + 1, size);
    const below = offsetIn(normal, texel + size, size);
    const across = offsetIn(normal, texel + size + 1, size);
    const redDown = (pixels[below] + pixels[across] - pixels[here] - pixels[right]) / 2;
    const greenAcross = (pixels[right + 1] + pixels[across + 1] - pixels[here + 1] - pixels[below + 1]) / 2;
    const asItIs = (redDown + greenAcross) * (redDown + greenAcross);
    const flipped = (redDown - greenAcross) * (redDown - greenAcross);
    if ((asItIs + flipped) / 4 < MIN_RELIEF) continue;
    votes += (flipped - asItIs) / (flipped + asItIs);
    voters++;
  }
  return voters >= MIN_RELIEF_SAMPLES ? votes / voters : 0;
}

/** A shared map never changes, and a batch shows the same few on every asset, so each is measured once. */
function onceIfShared<T>(measure: (image: Image) => T): (image: Image) => T {
  const known = new WeakMap<Image, T>();
  return (image) => {
    const figure = known.get(image) ?? measure(image);
    if (image.uri) known.set(image, figure);
    return figure;
  };
}

const measureRelief = (normal: Image, samples: Samples): Pick<TexelFigures, 'slope' | 'greenAgreement'> => ({
  slope: meanSlope(normal, samples),
  greenAgreement: greenAgreement(normal, samples),
});

const reliefOfTile = onceIfShared((normal) => measureRelief(normal, sampleTile(normal, heapScratch)));
const colourOfPlainTile = onceIfShared((baseColor) => measureColour(baseColor, sampleTile(baseColor, heapScratch), 0));

function colourOf(
  material: PageMaterial,
  samples: Samples | undefined,
  scratch: Scratch,
): ReturnType<typeof measureColour> {
  const { baseColor, emission } = material;
  const leastAlpha = isAlphaTested(material) ? (material.alphaCutoff ?? 0) * 255 : 0;
  if (!samples && !emission && leastAlpha === 0) return colourOfPlainTile(baseColor);
  return measureColour(baseColor, samples ?? sampleTile(baseColor, scratch), leastAlpha, emission);
}

/** Without a page, the maps are tiles. A material too small to show a texel is left out. */
export function measureTexels(mesh: MergedMesh, page: Page | undefined, scratch = heapScratch): TexelFigures[] {
  const { materials, materialOfTriangle, areas, area } = mesh;
  const samples = page && samplePage(page, mesh, scratch);
  const shares = new Float64Array(materials.length);
  for (let triangle = 0; triangle < areas.length; triangle++)
    shares[materialOfTriangle[triangle]] += areas[triangle] / area;
  return materials.flatMap((material, at) => {
    if (material.page === 'authored') return [];
    const colour = colourOf(material, samples?.[at], scratch);
    if (!colour) return [];
    const relief = samples ? measureRelief(material.normal, samples[at]) : reliefOfTile(material.normal);
    return [{ material, share: shares[at], ...colour, ...relief }];
  });
}

const SAMPLES_PER_LINE = 128;

/** `across` and `along` are the bytes between neighbouring lines, and between texels of a line. */
function seamAcrossLines(pixels: Uint8Array, lines: number, across: number, length: number, along: number): number {
  const steps = new Float64Array(lines);
  const stride = Math.ceil(length / SAMPLES_PER_LINE);
  for (let line = 0; line < lines; line++) {
    const next = (line + 1) % lines;
    let sum = 0;
    for (let at = 0; at < length * along; at += stride * along) {
      for (let k = at; k < at + 3; k++) sum += Math.abs(pixels[line * across + k] - pixels[next * across + k]);
    }
    steps[line] = sum / (3 * Math.ceil(length / stride));
  }
  const inner = steps.subarray(0, -1).toSorted();
  // A step of one level of 255 is rounding, however smooth the tile.
  return steps[lines - 1] / Math.max(1, inner[Math.floor(inner.length * 0.99)] ?? 0);
}

/** The mean step across the wrap, over the 99th percentile of the steps between inner rows or columns. */
export const seamRatio = onceIfShared(({ pixels, width, height, channels }) => {
  const row = width * channels;
  return Math.max(
    seamAcrossLines(pixels, height, row, width, channels),
    seamAcrossLines(pixels, width, channels, height, row),
  );
});
