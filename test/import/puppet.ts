// A small file with a little of all that an author can put in one.
import { box, sheet, sphere } from '../support/meshes.js';
import { glbOf, streamList, texturesOf } from './gltf-files.js';
import { pictureOf } from './support.js';

export const PICTURE = pictureOf(8, (x, y) => [120 + x * 8, 120 + y * 8, 90, x + y < 2 ? 0 : 255]);
export const SAMPLER = { magFilter: 9728, minFilter: 9984, wrapS: 33071, wrapT: 33648 };
export const MATERIALS = [
  {
    name: 'Skin',
    pbrMetallicRoughness: { baseColorTexture: { index: 0, texCoord: 1 }, metallicFactor: 0 },
    alphaMode: 'MASK',
    alphaCutoff: 0.3,
    doubleSided: true,
    extensions: { KHR_materials_sheen: { sheenColorFactor: [0.1, 0.1, 0.1] } },
    extras: { wet: true },
  },
  {
    name: 'Glass',
    pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.1 },
    extensions: { KHR_materials_transmission: { transmissionFactor: 1 }, KHR_materials_ior: { ior: 1.4 } },
  },
  {
    name: 'Veil',
    pbrMetallicRoughness: { baseColorFactor: [0.2, 0.3, 1, 0.6], metallicFactor: 0 },
    alphaMode: 'BLEND',
  },
  { name: 'Felt', pbrMetallicRoughness: { baseColorFactor: [0.6, 0.1, 0.1, 1], metallicFactor: 0 } },
];

const eachVertex = ({ positions: p }, valuesOf) =>
  Float32Array.from(
    Array.from({ length: p.length / 3 }, (_, at) => valuesOf(...p.subarray(at * 3, at * 3 + 3))).flat(),
  );

/** It has more triangles than a prop's LOD2. */
export const BALL = sphere(0.5, 32);
export const BALL_STREAMS = {
  NORMAL: ['VEC3', eachVertex(BALL, (x, y, z) => [2 * x, 2 * y, 2 * z])],
  TANGENT: ['VEC4', eachVertex(BALL, () => [1, 0, 0, -1])],
  TEXCOORD_0: ['VEC2', eachVertex(BALL, (x, y) => [x, y])],
  TEXCOORD_1: ['VEC2', eachVertex(BALL, (x, y) => [x + 0.5, y + 0.5])],
  TEXCOORD_2: ['VEC2', eachVertex(BALL, (_, y, z) => [y, z])],
  COLOR_0: ['VEC3', eachVertex(BALL, (_, y) => [1, 0.8 + y / 4, 1])],
  JOINTS_0: ['VEC4', Uint16Array.from(eachVertex(BALL, (_, y) => [0, Number(y > -0.5), 0, 0]))],
  WEIGHTS_0: ['VEC4', eachVertex(BALL, (_, y) => [0.5 - y, 0.5 + y, 0, 0])],
};
export const SWELL = eachVertex(BALL, (x) => [x / 5, 0, 0]);
const TILT = [0, 0, Math.sin(0.15), Math.cos(0.15)];
export const CURVE = [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0], TILT, [0, 0, 0, 0]].flat();

export function puppet() {
  const { streams, add, primitive } = streamList();
  const attributes = Object.fromEntries(Object.entries(BALL_STREAMS).map(([name, stream]) => [name, add(...stream)]));
  const body = { ...primitive(BALL, 0, attributes), targets: [{ POSITION: add('VEC3', SWELL) }] };
  const variants = { KHR_materials_variants: { mappings: [{ material: 2, variants: [0] }] } };
  const hat = { ...primitive(box([0.3, 0.2, 0.3]), 3), extensions: variants };
  const lines = { ...primitive(sheet(1, 1, (s, t) => [s, t, 0])), mode: 1 };
  const bind = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
  const times = add('SCALAR', [0, 1]);
  const tracks = [
    [2, 'rotation', 'CUBICSPLINE', add('VEC4', CURVE)],
    [5, 'translation', 'STEP', add('VEC3', [0.7, 0, 0, 0.7, 0.25, 0])],
    [0, 'weights', 'LINEAR', add('SCALAR', [0, 1])],
  ];
  const json = {
    scenes: [{ nodes: [0, 1, 4] }],
    nodes: [
      { name: 'Body', mesh: 0, skin: 0 },
      { name: 'Hip', children: [2] },
      { name: 'Neck', translation: [0, 0.25, 0], children: [3] },
      { name: 'Hat', mesh: 1, translation: [0, 0.35, 0] },
      { name: 'Props', extras: { shelf: 3 }, children: [5, 6, 7, 8, 9, 10, 11, 12] },
      { name: 'Left jar', mesh: 2, translation: [0.7, 0, 0] },
      { name: 'Right jar', mesh: 2, translation: [-0.7, 0, 0], scale: [-1, 1, 1] },
      { name: 'Veil', mesh: 3, translation: [0, -0.6, 0] },
      { name: 'Muzzle', translation: [0, 0, 0.5], extras: { smoke: true } },
      { name: 'Eye', camera: 0 },
      { name: 'Lamp', extensions: { KHR_lights_punctual: { light: 0 } } },
      { name: 'SOCKET_a', extras: { type: 'peg', mates: ['hole'] } },
      { name: 'SOCKET_a', translation: [0, 0, -0.5] },
    ],
    meshes: [
      { name: 'Ball', primitives: [body], weights: [0], extras: { targetNames: ['Swell'] } },
      { primitives: [hat, lines] },
      { name: 'Jar', primitives: [primitive(box([0.25, 0.25, 0.25]), 1)] },
      { primitives: [primitive(box([0.5, 0.1, 0.5]), 2)] },
    ],
    skins: [{ joints: [1, 2], inverseBindMatrices: add('MAT4', [...bind(0), ...bind(0.25)]) }],
    animations: [
      {
        name: 'Nod',
        samplers: tracks.map(([, , interpolation, output]) => ({ input: times, interpolation, output })),
        channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
      },
    ],
    materials: MATERIALS,
    ...texturesOf([PICTURE], SAMPLER),
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
    extensions: {
      KHR_lights_punctual: { lights: [{ type: 'point' }] },
      KHR_materials_variants: { variants: [{ name: 'Evening' }] },
    },
    extensionsUsed: [
      'KHR_lights_punctual',
      ...['sheen', 'transmission', 'ior', 'variants'].map((name) => `KHR_materials_${name}`),
    ],
  };
  return glbOf(json, streams);
}
