// A picture of things under water, drawn by the kernels.
import type { ReadonlyMat4, ReadonlyVec3 } from 'gl-matrix';
import { clamp } from '../../geometry/scalar.js';
import { kernels } from '../../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../../kernels/memory.js';
import { WAVE_SIDE } from '../../kernels/shared.js';
import type { Vec3 } from '../../model/model.js';
import type { Lens } from '../camera.js';
import { Canvas } from '../canvas.js';
import { type Figure, uploadThing } from '../figures.js';
import { nearestMaterials } from '../seen.js';
import { clearView, perspectiveView, type Sphere } from '../views.js';
import { type Caster, castAlong, castAround } from './casters.js';

/** Colours are radiances, in linear light. */
export interface Water {
  readonly toSun: Vec3;
  /** Of a white face that is turned to the sun. */
  readonly sun: Vec3;
  readonly above: Vec3;
  readonly around: Vec3;
  readonly below: Vec3;
  /** The share of each colour that a metre takes. */
  readonly absorption: Vec3;
  /** Metres at which haze has taken two thirds of what lies behind it. */
  readonly visibility: number;
  /** From 0 to 1: the net of light that waves throw, and the shafts that it makes in the haze. */
  readonly caustics: number;
  readonly causticMetres: number;
  readonly shafts: number;
}

/** A light that has faded to nothing at its reach. */
export interface Lamp {
  readonly position: ReadonlyVec3;
  readonly reach: number;
  readonly color: Vec3;
  /** Whether the water glows round it. */
  readonly glows?: boolean;
  readonly castsShadows?: boolean;
  /** Which of the things it lies inside, and shines through. */
  readonly within?: number;
}

/** Where smoke rises from, or a speck hangs. */
export interface Spot {
  readonly position: Vec3;
  /** A plume's is its mouth's radius, and a mote's is about 1. */
  readonly size: number;
}

export interface Thing {
  readonly figure: Figure;
  /** It may turn, move and scale evenly. */
  readonly matrix: ReadonlyMat4;
  /** Where it is outside the picture, and only casts a shadow. */
  readonly isUnseen?: boolean;
  /** Spares the shadow maps that it lies outside. */
  readonly bounds?: Sphere;
}

/** For each thing that shows: its number, and its least depth in each material that does. */
export type Seen = readonly (readonly [thing: number, depths: readonly number[]])[];

export interface Shot {
  readonly lens: Lens;
  readonly water: Water;
  readonly things: readonly Thing[];
  readonly lamps: readonly Lamp[];
  /** What each shadow map takes in, the smallest first. */
  readonly shadows: readonly Sphere[];
  /** Metres over which the light from above is shaded, each with the place where that matters. */
  readonly shelters: readonly (Sphere & { readonly blur: number })[];
  /** The heights that everything lies between. */
  readonly heights: readonly [lowest: number, highest: number];
  /** The height of a plain of sand, where the things bring no ground. */
  readonly sand?: number;
  /** Whether things darken each other where they meet. */
  readonly hasContacts?: boolean;
  /** The furthest first. */
  readonly plumes?: readonly Spot[];
  readonly motes?: readonly Spot[];
  /** Called with the solids that show, before they are shaded; and then with the glass alone. */
  readonly onSeen?: (seen: Seen) => void;
}

const SHADOW_CELLS = 512;
const CANOPY_CELLS = 128;
/** What is this many times the light from above bleeds into the water around it, within these radiances. */
const HALO_OVER_WATER = 1.45;
const HALO_FROM = [0.11, 0.55] as const;
const UP: Vec3 = [0, 1, 0];

const listOf = (addresses: readonly number[]): bigint => word(writeRecord([...addresses, 0].map(word)));

function canopiesOf({ shelters, heights: [lowest, highest] }: Shot, casters: readonly Caster[]): number[] {
  const [cells, spare] = [CANOPY_CELLS * CANOPY_CELLS, kernelMemory().take(16 * CANOPY_CELLS * CANOPY_CELLS)];
  const top = highest + 1;
  return shelters.map(({ blur, ...sphere }) => {
    const view = castAlong(UP, sphere, top - sphere.centre[1], CANOPY_CELLS, casters);
    const canopy = writeRecord([word(view), word(kernelMemory().take(16 * cells)), blur, top]);
    kernels().spreadCanopy(canopy, lowest, spare);
    return canopy;
  });
}

function uploadLamps(lamps: readonly Lamp[], casters: readonly Caster[]): number {
  return writeRecord(
    lamps.flatMap(({ position, reach, color, glows, castsShadows, within }) => {
      const faces = castsShadows
        ? castAround(
            position,
            reach,
            casters.filter((_, at) => at !== within),
          )
        : 0;
      return [...position, reach, ...color, glows ? 1 : 0, word(faces), 0, 0, 0];
    }),
  );
}

export const drawUnderWater = (shot: Shot): Canvas =>
  borrowing((memory) => {
    const { lens, water, lamps, sand, heights, onSeen } = shot;
    const { width, height } = lens;
    const things = shot.things.map((thing) => ({ ...thing, address: uploadThing(thing.figure, thing.matrix) }));
    const seen = things.filter(({ isUnseen }) => !isUnseen);
    const shadows = shot.shadows.map((sphere) => {
      const reach = (heights[1] + 1 - sphere.centre[1] + sphere.radius) / water.toSun[1];
      return castAlong(water.toSun, sphere, reach, SHADOW_CELLS, things);
    });
    const view = perspectiveView(lens);
    const [radiances, copy] = [0, 1].map(() => memory.take(16 * width * height));
    const contacts = shot.hasContacts ? memory.take(4 * width * height) : 0;
    const { toSun, sun, above, around, below, absorption } = water;
    const vectors = [lens.right, lens.up, lens.back, toSun, sun, above, around, below, absorption];
    const record = writeRecord([
      ...vectors.flatMap((vector) => [...vector, 0]),
      ...[water.visibility, water.caustics, water.causticMetres, water.shafts, word(sand !== undefined), sand ?? 0],
      ...[word(view.address), listOf(shadows), listOf(canopiesOf(shot, things))],
      word(uploadLamps(lamps, things)),
      ...[lamps.length, radiances, memory.take(4 * (WAVE_SIDE + 1) * (WAVE_SIDE + 1)), contacts].map(word),
    ]);
    const draw = (isClear: boolean): void => {
      for (const { address } of seen) kernels().drawThing(view.address, address, Number(isClear));
      if (!onSeen) return;
      const nearest = nearestMaterials(view);
      onSeen(
        things.flatMap(({ address }, at) => {
          const depths = nearest.get(address);
          return depths ? [[at, depths] as const] : [];
        }),
      );
    };
    clearView(view, lens, sand);
    draw(false);
    if (contacts) kernels().findContacts(view.address, contacts, copy);
    kernels().shadeView(record, 0);
    if (seen.some(({ figure }) => figure.hasClear)) {
      view.owners.fill(0);
      new Uint8Array(memory.buffer).copyWithin(copy, radiances, radiances + 16 * width * height);
      draw(true);
      kernels().shadeView(record, copy);
    }
    for (const [at, { position, size }] of (shot.plumes ?? []).entries())
      kernels().addPlume(record, ...position, size, at);
    kernels().addGlows(record);
    for (const { position, size } of shot.motes ?? []) kernels().addMote(record, ...position, size);
    const bytes = memory.u8(3 * (width * height + 3));
    const haloFrom = clamp(HALO_OVER_WATER * above[1], ...HALO_FROM);
    kernels().develop(radiances, width, height, haloFrom, copy, view.owners.byteOffset, bytes.byteOffset);
    return new Canvas(width, height, bytes.slice(0, -9));
  });
