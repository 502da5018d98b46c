// The parts of an import: what moves as one. Two never share a vertex, a card or a shell.
import type { PartNode, Skin } from '../model/model.js';
import { drawsOf } from '../model/walk.js';
import type { Arranged } from './arrange.js';

export interface Group {
  /** The marker that it moves with, if it is rigid. */
  readonly carrier?: string;
  readonly skin?: Skin;
  /** The first of its nodes. The first group stands still, may be empty, and has the level's own. */
  readonly node: PartNode;
}

export interface Groups {
  readonly groups: readonly Group[];
  /** By a node's name. */
  readonly groupOf: ReadonlyMap<string, number>;
}

export function findGroups({ trees: [tree], carriers }: Arranged): Groups {
  const groups: Group[] = [{ node: tree }];
  const places = new Map<unknown, number>([[undefined, 0]]);
  const groupOf = new Map<string, number>();
  for (const { node } of drawsOf({ node: tree })) {
    const { name, skin } = node;
    const carrier = skin && skin.joints.length > 1 ? undefined : (skin?.joints[0] ?? carriers.get(name));
    const key = node.primitives[0].targets ? node : (skin ?? carrier);
    if (!places.has(key)) places.set(key, groups.push({ carrier, skin, node }) - 1);
    groupOf.set(name, places.get(key) as number);
  }
  return { groups, groupOf };
}
