// What a kept package takes on trust from its source: that every number is one, and that its parts fit together.
import { need } from '../io/errors.js';
import type { PartNode, Primitive, Track } from '../model/model.js';
import { NO_FLOATS } from '../model/vertices.js';
import { nodesUnder } from '../model/walk.js';
import type { Source } from './source.js';

const INTERPOLATIONS = ['LINEAR', 'STEP', 'CUBICSPLINE'];
/** With room for an exporter's rounding. */
const MOST_WEIGHT = 1.01;

/** As a 32-bit number, which is how it will be stored. */
function isFinite32(values: ArrayLike<number>): boolean {
  for (let at = 0; at < values.length; at++)
    if (typeof values[at] !== 'number' || !Number.isFinite(Math.fround(values[at]))) return false;
  return true;
}

function checkStreams(primitive: Primitive, owner: string): void {
  const { positions, normals, tangents, uv0, uv1, weights = NO_FLOATS, attributes = [], targets = [] } = primitive;
  const streams: (readonly [string, ArrayLike<number>])[] = [
    ['a position', positions],
    ['a normal', normals],
    ['a tangent', tangents],
    ['a texture coordinate', uv0],
    ['a texture coordinate', uv1],
    ['a skin weight', weights],
    ...attributes.map(({ semantic, values }) => [`a value in ${semantic}`, values] as const),
    ...targets.flat().map(({ values }) => ['a morph target', values] as const),
  ];
  for (const [what, values] of streams) need(isFinite32(values), `${what} of ${owner} is not finite`);
  need(
    weights.every((weight) => weight >= 0 && weight <= MOST_WEIGHT),
    `a skin weight of ${owner} is not between 0 and 1`,
  );
}

const targetCountOf = ({ primitives }: PartNode): number => primitives[0]?.targets?.length ?? 0;

function checkNode(node: PartNode): void {
  const { name, translation, rotation, scale = translation, skin, primitives } = node;
  const isPose = [translation, rotation, scale].every((own, at) => own?.length === 3 + (at % 2) && isFinite32(own));
  need(isPose, `the transform of ${name} is not finite`);
  for (const weights of [node.weights, node.mesh?.weights])
    need(!weights || (Array.isArray(weights) && isFinite32(weights)), `a morph weight of ${name} is not finite`);
  need(
    primitives.every(({ targets = [] }) => targets.length === targetCountOf(node)),
    `the parts of ${name} do not all have the same morph targets`,
  );
  if (!skin) return;
  need(isFinite32(skin.inverseBinds), `a matrix in the skin of ${name} is not finite`);
  const isKnown = primitives.every(({ joints }) => !joints?.some((joint) => joint >= skin.joints.length));
  need(isKnown, `a vertex of ${name} follows a joint that its skin does not have`);
}

function checkTrack({ path, times, values, interpolation }: Track, node: PartNode | undefined, clip: string): void {
  const owner = clip ? `the clip ${clip}` : 'a clip';
  need(isFinite32(times) && isFinite32(values), `a key of ${owner} is not finite`);
  need(INTERPOLATIONS.includes(interpolation), `${owner} has an interpolation that glTF does not`);
  need(
    times.every((time, key) => time >= (times[key - 1] ?? -Infinity)),
    `the keys of ${owner} are out of order`,
  );
  const width = values.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1);
  if (path === 'weights' && node && targetCountOf(node))
    need(width === targetCountOf(node), `the keys of ${owner} do not fit the morph targets of ${node.name}`);
}

/** Throws at the first fault, or gives the source back. */
export function checkSource(source: Source): Source {
  const nodes = new Map(source.nodes.flatMap(nodesUnder).map((node) => [node.name, node]));
  const checked = new Set<Primitive>();
  for (const node of nodes.values()) {
    checkNode(node);
    for (const primitive of node.primitives) {
      if (!checked.has(primitive)) checkStreams(primitive, node.name);
      checked.add(primitive);
    }
  }
  for (const { name, tracks } of source.clips ?? [])
    for (const track of tracks) checkTrack(track, nodes.get(track.node), name);
  return source;
}
