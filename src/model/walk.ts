// What a model holds, as flat lists.
import { mat4 } from 'gl-matrix';
import type { Image, Level, Material, Model, PageSource, PartNode, Pose, Primitive } from './model.js';

/** One primitive as one node draws it. */
export interface Draw {
  readonly node: PartNode;
  readonly primitive: Primitive;
  /** From the node to the asset: rotation, uniform scale and translation. Column-major. */
  readonly matrix: mat4;
}

/** Plain arrays hold doubles, where gl-matrix's own would round to single precision. */
const identity = (): mat4 => mat4.identity(new Array<number>(16));

function compose(parent: mat4, { rotation, translation }: Pose, scale = 1): mat4 {
  const local = mat4.fromRotationTranslationScale(identity(), rotation, translation, [scale, scale, scale]);
  return mat4.multiply(local, parent, local);
}

function drawsUnder(node: PartNode, parent: mat4): Draw[] {
  const matrix = compose(parent, node, node.scale);
  const own = node.primitives.map((primitive) => ({ node, primitive, matrix }));
  return own.concat(node.children.flatMap((child) => drawsUnder(child, matrix)));
}

export const drawsOf = (level: Level): Draw[] => drawsUnder(level.node, identity());

export const namesUnder = ({ name, children }: PartNode): string[] => [name, ...children.flatMap(namesUnder)];

export const triangleCountOfLevel = (level: Level): number =>
  drawsOf(level).reduce((sum, { primitive }) => sum + primitive.indices.length / 3, 0);

/** Each once, in order of first use. */
export const materialsOf = (level: Level): Material[] => [
  ...new Set(drawsOf(level).map(({ primitive }) => primitive.material)),
];

/** All of a level's materials read pages from one source. */
export const pageSourceOf = (level: Level): PageSource => materialsOf(level)[0].page;

export const mapsOf = ({ baseColor, normal, orm, emission }: Material): Image[] =>
  emission ? [baseColor, normal, orm, emission] : [baseColor, normal, orm];

export const isGlass = (material: Material): boolean => (material.transmission ?? 0) > 0;

/** From a collider or a marker to the asset, through the markers that carry it. */
export function matrixOf(model: Pick<Model, 'markers'>, item: Pose & { readonly parent?: string }): mat4 {
  const at = model.markers.findIndex(({ name }) => name === item.parent);
  const above = { ...model, markers: model.markers.slice(0, at) };
  return compose(at < 0 ? identity() : matrixOf(above, model.markers[at]), item);
}
