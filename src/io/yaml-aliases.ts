// The library's own guard counts uses, so it refuses a long list that shares one anchor. It also searches the whole
// document for each alias.
import { type Alias, isAlias, isCollection, isNode, isPair, type Node } from 'yaml';

/** What aliases may add to a file, were they written out. */
const MAX_MEGABYTES = 16;

const lengthOf = ({ range }: Node): number => (range ? range[1] - range[0] : 0);

/** Puts in each alias's place the node that it stands for, once that is known to end and to be of a fair size. */
export function expandAliases(contents: unknown, errorAt: (alias: Alias, complaint: string) => Error): void {
  /** A node's length is known once it has ended. */
  const anchors = new Map<string, { node: Node; length?: number }>();
  let added = 0;

  function follow(alias: Alias): Node {
    const anchor = anchors.get(alias.source);
    if (!anchor) throw errorAt(alias, `*${alias.source} has no anchor &${alias.source} above it`);
    if (anchor.length === undefined)
      throw errorAt(alias, `*${alias.source} is inside its own anchor, so it has no end`);
    added += anchor.length;
    if (added > MAX_MEGABYTES * 1048576)
      throw errorAt(alias, `its aliases stand for over ${MAX_MEGABYTES} MB of text, which is the limit`);
    // A message about it gives the alias's line.
    return Object.create(anchor.node, { range: { value: alias.range } });
  }

  function expand(node: unknown): unknown {
    if (isAlias(node)) return follow(node);
    if (isPair(node)) return Object.assign(node, { key: expand(node.key), value: expand(node.value) });
    if (!isNode(node)) return node;
    const anchor: { node: Node; length?: number } = { node };
    const before = added;
    if (node.anchor) anchors.set(node.anchor, anchor);
    if (isCollection(node)) node.items = node.items.map(expand);
    anchor.length = lengthOf(node) + added - before;
    return node;
  }

  expand(contents);
}
