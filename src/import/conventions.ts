// What engines read from a node's name.
import type { PartNode } from '../model/model.js';
import { nodesUnder } from '../model/walk.js';

/** `fit` stands for any shape, which colliders are fitted to. */
export type ColliderKind = 'fit' | 'hull' | 'box' | 'sphere' | 'capsule';

const COLLIDER_NAMES: readonly (readonly [RegExp, ColliderKind])[] = [
  [/^UCX_|-convcol(only)?$/, 'hull'],
  [/^UBX_/, 'box'],
  [/^USP_/, 'sphere'],
  [/^UCP_/, 'capsule'],
  [/^COL_|-col(only)?$/, 'fit'],
];
const LEVEL_SUFFIX = /_LOD(\d)$/i;

/** Without the number that Blender puts after a name that is taken. */
const labelOf = ({ name, title = name }: PartNode): string => title.replace(/\.\d{3}$/, '');

export const colliderKindOf = (node: PartNode): ColliderKind | undefined =>
  COLLIDER_NAMES.find(([pattern]) => pattern.test(labelOf(node)))?.[1];

/** Godot's `-col` and `-convcol` are drawn as well. */
export const isOnlyCollider = (node: PartNode): boolean =>
  colliderKindOf(node) !== undefined && !/-(conv)?col$/.test(labelOf(node));

export const markerRoleOf = (node: PartNode): 'socket' | 'anchor' | undefined =>
  labelOf(node).startsWith('SOCKET_') ? 'socket' : labelOf(node).startsWith('ANCHOR_') ? 'anchor' : undefined;

/** The level that its name gives it. */
export const rankOf = (node: PartNode): number => Number(LEVEL_SUFFIX.exec(labelOf(node))?.[1] ?? 0);
const familyOf = (node: PartNode): string => labelOf(node).replace(LEVEL_SUFFIX, '');
const draws = (node: PartNode): boolean => nodesUnder(node).some(({ primitives }) => primitives.length);

/**
 * The tree at each of `count` levels, where the author made one: `Hull_LOD1` stands in for `Hull` or `Hull_LOD0`.
 * One that is named for nothing stands in for everything. The first is always there.
 */
export function ownLevels(tree: PartNode, count: number): (PartNode | undefined)[] {
  const drawing = nodesUnder(tree).filter(draws);
  const ranks = new Map<string, number[]>();
  for (const node of drawing) ranks.set(familyOf(node), [...(ranks.get(familyOf(node)) ?? []), rankOf(node)]);
  const at = (level: number): PartNode => {
    const isShown = (node: PartNode): boolean => {
      const own = ranks.get(familyOf(node)) ?? [0];
      return rankOf(node) === Math.max(...own.filter((rank) => rank <= level));
    };
    const standsForAll = drawing.some((node) => rankOf(node) === level && !ranks.get(familyOf(node))?.includes(0));
    const prune = (node: PartNode, isInLevel: boolean): PartNode[] => {
      const isNamed = LEVEL_SUFFIX.test(labelOf(node));
      if (isNamed && !isShown(node) && !node.children.some((child) => LEVEL_SUFFIX.test(labelOf(child)))) return [];
      const isOwn = isInLevel || (isNamed && isShown(node) && rankOf(node) > 0);
      const shows = isOwn || (isShown(node) && !(level > 0 && standsForAll));
      const children = node.children.flatMap((child) => prune(child, isOwn));
      return [{ ...node, primitives: shows ? node.primitives : [], children }];
    };
    return prune(tree, false)[0];
  };
  if (!drawing.some(rankOf)) return [tree];
  const finest = at(0);
  // A file that holds nothing but a lower level is that level's own asset.
  if (!draws(finest)) return [tree];
  return Array.from({ length: count }, (_, level) =>
    level === 0 ? finest : drawing.some((node) => rankOf(node) === level) ? at(level) : undefined,
  );
}
