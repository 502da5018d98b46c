// One scene, written as FBX text or as binary FBX.
import { deflateSync } from 'node:zlib';

export const record = (name, props = [], ...nodes) => ({ name, props, nodes });
export const doubles = (name, values) => record(name, [Float64Array.from(values)]);
export const integers = (name, values) => record(name, [Int32Array.from(values)]);
const properties = (given) =>
  record(
    'Properties70',
    [],
    ...Object.entries(given).map(([name, value]) => record('P', [name, '', '', 'A', value].flat())),
  );

/** `links` are [the id that it is linked to, a property of that]. */
export const object = (kind, id, name, type, links, given = {}, ...nodes) => ({
  ...record(kind, [BigInt(id), `${kind}::${name}`, type], properties(given), ...nodes),
  links: links.map(([to, property]) =>
    record('C', property ? ['OP', BigInt(id), BigInt(to), property] : ['OO', BigInt(id), BigInt(to)]),
  ),
});

export const layer = (kind, mapping, ...nodes) =>
  record(`LayerElement${kind}`, [0], record('MappingInformationType', [mapping]), ...nodes);

/** A square of side 100 in XY, as geometry 2 of model 1. */
export const square = (...layers) =>
  object(
    'Geometry',
    2,
    'Square',
    'Mesh',
    [[1]],
    {},
    doubles('Vertices', [0, 0, 1e-7, 100, 0, 0, 100, 100, 0, 0, 100, 0]),
    integers('PolygonVertexIndex', [0, 1, 2, -4]),
    layer('Normal', 'AllSame', doubles('Normals', [0, 0, 1])),
    layer('UV', 'ByVertice', doubles('UV', [0, 0, 1, 0, 1, 1, 0, 1])),
    ...layers,
  );
export const model = (given = {}, name = 'Door') => object('Model', 1, name, 'Mesh', [[0]], given);

/** A take of one second, in which one number of `owner` runs through `values`. */
export function take(owner, property, part, values, ...more) {
  const times = BigInt64Array.from(values, (_, key) => (46186158000n * BigInt(key)) / BigInt(values.length - 1));
  const keys = [record('KeyTime', [times]), doubles('KeyValueFloat', values), ...more];
  const id = 100 * owner;
  return [
    object('AnimationStack', id, 'Open', '', []),
    object('AnimationLayer', id + 1, 'Base', '', [[id]]),
    object('AnimationCurveNode', id + 2, '', '', [[id + 1], [owner, property]]),
    object('AnimationCurve', id + 3, '', '', [[id + 2, `d|${part}`]], {}, ...keys),
  ];
}

const shifted = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
function joint(id, name, parent, savedX, boundX, points) {
  const weights = [integers('Indexes', points), doubles('Weights', [0.5, 0.5])];
  const matrices = [doubles('Transform', shifted(-boundX)), doubles('TransformLink', shifted(boundX))];
  return [
    object('Model', id, name, 'LimbNode', [[parent], [id + 1]], { 'Lcl Translation': [savedX, 0, 0] }),
    object('Deformer', id + 1, name, 'Cluster', [[10]], {}, ...weights, ...matrices),
  ];
}
/** Joint 13 holds the square's right side. It was bound at x = 50, and saved at 70. */
export const SKIN = [
  object('Deformer', 10, '', 'Skin', [[2]]),
  ...joint(11, 'Hip', 0, 0, 0, [0, 3]),
  ...joint(13, 'Knee', 11, 70, 50, [1, 2]),
];
/** Channel 21 lifts the third corner by 40. */
export const SHAPE = [
  object('Deformer', 20, '', 'BlendShape', [[2]]),
  object('Deformer', 21, 'Smile', 'BlendShapeChannel', [[20]], { DeformPercent: 25 }),
  object('Geometry', 22, 'Smile', 'Shape', [[21]], {}, integers('Indexes', [2]), doubles('Vertices', [0, 40, 0])),
];

export const material = (given = {}) => object('Material', 30, 'Paint', '', [[1]], given);
export function texture(id, property, path, content?, given = {}) {
  const name = record('RelativeFilename', [path]);
  return [
    object('Texture', id, '', '', [[30, property]], given, name),
    object('Video', id + 1, '', 'Clip', [[id]], {}, name, ...(content ? [record('Content', [content])] : [])),
  ];
}

const recordsOf = (objects, settings, version) => [
  record('FBXHeaderExtension', [], record('FBXVersion', [version])),
  record('GlobalSettings', [], properties(settings)),
  record('Objects', [], ...objects),
  record('Connections', [], ...objects.flatMap(({ links }) => links)),
];

export function textFbx(objects, settings = {}, version = 7400) {
  const lines = ({ name, props, nodes }) => {
    const [first] = props;
    if (first instanceof Uint8Array) return [`${name}: ,`, ` "${Buffer.from(first).toString('base64')}"`];
    if (ArrayBuffer.isView(first))
      return [`${name}: *${first.length} {`, `\ta: ${first.join().replace(',', ',\r\n')}`, '} '];
    const head = `${name}: ${props.map((value) => (typeof value === 'string' ? `"${value}"` : value)).join(', ')}`;
    return nodes.length ? [`${head} {`, ...nodes.flatMap(lines).map((line) => `\t${line}`), '}'] : [head];
  };
  return Buffer.from(
    ['; FBX, with a { in a comment', ...recordsOf(objects, settings, version).flatMap(lines)].join('\r\n'),
  );
}

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const words = (...values) => bytesOf(Uint32Array.from(values));

function binaryValue(value) {
  if (typeof value === 'bigint') return [Buffer.from('L'), bytesOf(BigInt64Array.of(value))];
  if (typeof value === 'number') return [Buffer.from('D'), bytesOf(Float64Array.of(value))];
  if (value instanceof Uint8Array) return [Buffer.from('R'), words(value.length), value];
  if (typeof value === 'string') {
    const text = Buffer.from(value.split('::').reverse().join('\0\x01'));
    return [Buffer.from('S'), words(text.length), text];
  }
  const isPacked = value.length === 12;
  const data = isPacked ? deflateSync(bytesOf(value)) : bytesOf(value);
  const type = { Float64Array: 'd', Int32Array: 'i', BigInt64Array: 'l' }[value.constructor.name];
  return [Buffer.from(type), words(value.length, Number(isPacked), data.length), data];
}

export function binaryFbx(objects, settings = {}, version = 7400) {
  const header = (...values) => (version < 7500 ? words(...values) : bytesOf(BigUint64Array.from(values, BigInt)));
  const last = Buffer.concat([header(0, 0, 0), Buffer.of(0)]);
  const list = (records, start) => {
    let all = Buffer.of();
    for (const { name, props, nodes } of records) {
      const values = Buffer.concat(props.flatMap(binaryValue));
      const inner = start + all.length + last.length + name.length + values.length;
      const children = nodes.length ? list(nodes, inner) : Buffer.of();
      const head = header(inner + children.length, props.length, values.length);
      all = Buffer.concat([all, head, Buffer.of(name.length), Buffer.from(name), values, children]);
    }
    return Buffer.concat([all, last]);
  };
  const magic = Buffer.from('Kaydara FBX Binary  \0\x1a\0');
  return Buffer.concat([magic, words(version), list(recordsOf(objects, settings, version), 27)]);
}
