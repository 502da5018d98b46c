import { box } from '../support/meshes.js';

export const CUBE = box();
/** Accessors 0 to 3. */
export const STREAMS = [
  ['VEC3', CUBE.positions],
  ['SCALAR', CUBE.indices],
  ['VEC2', new Float32Array(16).fill(0.5)],
  ['VEC3', new Float32Array(24).fill(0.5)],
];
export const cubeWith = (attributes = {}, more = {}) => ({
  primitives: [{ attributes: { POSITION: 0, ...attributes }, indices: 1, ...more }],
});

/** A texture for each picture, which is a PNG's bytes or a file's name. */
export const texturesOf = (pictures, sampler = {}) => ({
  images: pictures.map((picture) => ({
    uri: typeof picture === 'string' ? picture : `data:image/png;base64,${picture.toString('base64')}`,
  })),
  samplers: [sampler],
  textures: pictures.map((_, source) => ({ source, sampler: 0 })),
});

/** Gathers a file's streams. `add` gives an accessor's number. */
export function streamList() {
  const streams = [];
  const add = (type, values) => streams.push([type, Array.isArray(values) ? Float32Array.from(values) : values]) - 1;
  const primitive = ({ positions, indices }, material, others = {}) => ({
    attributes: { POSITION: add('VEC3', positions), ...others },
    indices: add('SCALAR', Uint32Array.from(indices)),
    material,
  });
  return { streams, add, primitive };
}

export function gltfOf(changes, streams = STREAMS) {
  const data = Buffer.concat(streams.map(([, values]) => Buffer.from(values.buffer)));
  let end = 0;
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [cubeWith()],
    buffers: [{ byteLength: data.length }],
    bufferViews: streams.map(([, { byteLength }]) => {
      end += byteLength;
      return { buffer: 0, byteOffset: end - byteLength, byteLength };
    }),
    accessors: streams.map(([type, values], bufferView) => ({
      bufferView,
      type,
      componentType: { Float32Array: 5126, Uint32Array: 5125, Uint16Array: 5123 }[values.constructor.name],
      count: values.length / (type === 'MAT4' ? 16 : Number(type[3]) || 1),
    })),
    ...changes,
  };
  return { json, data };
}

export function glbOf(changes = {}, streams = STREAMS) {
  const { json, data } = gltfOf(changes, streams);
  const text = Buffer.from(JSON.stringify(json).padEnd(Math.ceil(JSON.stringify(json).length / 4) * 4));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + text.length + data.length, text.length, 0x4e4f534a);
  return Buffer.concat([header, text, words(data.length, 0x4e4942), data]);
}
