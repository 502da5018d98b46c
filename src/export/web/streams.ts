// An accessor's values as the elements that meshopt's codec takes, rounded as far as their use allows.
import type { Accessor, GLTF } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer';

/**
 * `grid` values stay floats once decoded. Integers would need a transform to scale them back, which a clip, a skin,
 * a vertex animation and every shader that reads a position would each have to undo.
 */
export type Rounding =
  { readonly kind: 'exact' | 'normal' | 'tangent' | 'weights' } | { readonly kind: 'grid'; readonly exponent: number };

export interface Stream {
  readonly bytes: Uint8Array;
  readonly stride: number;
  readonly filter?: 'OCTAHEDRAL' | 'EXPONENTIAL';
  /** What has changed in the accessor. */
  readonly changes?: Partial<GLTF.IAccessor>;
}

const [BYTE, SHORT, UNSIGNED_SHORT] = [5120, 5122, 5123] as const;
/** With 8, the highlights of a smooth hull break into steps. */
const NORMAL_BITS = 10;
const MANTISSA_BITS = 23;
const WHOLE_WEIGHT = 65535;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** Of the least power of two that is no less than this. Anything under 2^-64 counts as that. */
export function exponentOver(value: number): number {
  let exponent = -64;
  for (let power = powerOfTwo(exponent); power < value; power *= 2) exponent++;
  return exponent;
}

function powerOfTwo(exponent: number): number {
  const bits = new DataView(new ArrayBuffer(8));
  bits.setUint16(0, (exponent + 1023) << 4);
  return bits.getFloat64(0);
}

function onGrid(values: Float32Array, size: number, wanted: number): Stream {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const exponent = Math.max(wanted, exponentOver(largest) + 1 - MANTISSA_BITS);
  const step = powerOfTwo(exponent);
  const words = new Int32Array(values.length);
  const [min, max] = [Infinity, -Infinity].map((start) => new Array<number>(size).fill(start));
  for (let at = 0; at < values.length; at++) {
    // Away from zero on both sides, so that mirrored halves still meet.
    const steps = Math.sign(values[at]) * Math.round(Math.abs(values[at]) / step);
    words[at] = (exponent << 24) | (steps & 0xffffff);
    min[at % size] = Math.min(min[at % size], steps * step);
    max[at % size] = Math.max(max[at % size], steps * step);
  }
  return { bytes: bytesOf(words), stride: size * 4, filter: 'EXPONENTIAL', changes: { min, max } };
}

function octahedral(values: Float32Array, size: number, bits: number): Stream {
  const count = values.length / size;
  const wide = new Float32Array(count * 4);
  for (let at = 0; at < values.length; at++) wide[Math.floor(at / size) * 4 + (at % size)] = values[at];
  const [stride, componentType] = bits > 8 ? [8, SHORT] : [4, BYTE];
  const bytes = MeshoptEncoder.encodeFilterOct(wide, count, stride, bits);
  return { bytes, stride, filter: 'OCTAHEDRAL', changes: { componentType, normalized: true } };
}

/** The heaviest takes up the rounding, so that each vertex's four still add up to one. */
function wholeWeights(values: Float32Array): Stream {
  const weights = new Uint16Array(values.length);
  for (let first = 0; first < weights.length; first += 4) {
    const total = values[first] + values[first + 1] + values[first + 2] + values[first + 3];
    let [heaviest, sum] = [first, 0];
    for (let at = first; at < first + 4; at++) {
      if (values[at] > 0) weights[at] = Math.max(1, Math.round((values[at] / total) * WHOLE_WEIGHT));
      sum += weights[at];
      if (weights[at] > weights[heaviest]) heaviest = at;
    }
    weights[heaviest] += WHOLE_WEIGHT - sum;
  }
  return { bytes: bytesOf(weights), stride: 8, changes: { componentType: UNSIGNED_SHORT, normalized: true } };
}

/** A vertex's element is padded to a multiple of four bytes. */
function exact(accessor: Accessor): Stream {
  const packed = bytesOf(accessor.getArray() as ArrayBufferView);
  const width = accessor.getElementSize() * accessor.getComponentSize();
  const stride = Math.ceil(width / 4) * 4;
  if (stride === width) return { bytes: packed, stride };
  const bytes = new Uint8Array(accessor.getCount() * stride);
  for (let at = 0; at < packed.length; at++) bytes[Math.floor(at / width) * stride + (at % width)] = packed[at];
  return { bytes, stride };
}

export function streamOf(accessor: Accessor, rounding: Rounding): Stream {
  const [values, size] = [accessor.getArray(), accessor.getElementSize()];
  if (rounding.kind === 'exact' || !(values instanceof Float32Array)) return exact(accessor);
  if (rounding.kind === 'grid') return onGrid(values, size, rounding.exponent);
  if (rounding.kind === 'weights') return wholeWeights(values);
  return octahedral(values, size, rounding.kind === 'normal' ? NORMAL_BITS : 8);
}

export const indexStreamOf = (accessor: Accessor): Stream => ({
  bytes: bytesOf(accessor.getArray() as ArrayBufferView),
  stride: accessor.getComponentSize(),
});
