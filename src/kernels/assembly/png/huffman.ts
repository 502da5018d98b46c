// Huffman codes for deflate's literals and lengths.
import { I32s } from '../arrays';

export const SYMBOLS = 286;
/** So that four codes and the odd bits before them fit one 64-bit store. */
const LONGEST_CODE = 14;

export const counts = changetype<I32s>(memory.data(SYMBOLS * 4, 16));
/** Each symbol's bits in the order that they are written, and how many there are. */
export const codes = changetype<I32s>(memory.data(SYMBOLS * 4, 16));
export const lengths = changetype<I32s>(memory.data(SYMBOLS * 4, 16));
/** The symbols in use, the rarest first. */
const order = changetype<I32s>(memory.data(SYMBOLS * 4, 16));
/** For those symbols and then the inner nodes: a weight, which gives way to the parent, and that to the depth. */
const nodes = changetype<I32s>(memory.data(2 * SYMBOLS * 4, 16));

function sortSymbols(): i32 {
  let used = 0;
  for (let symbol = 0; symbol < SYMBOLS; symbol++) {
    if (!counts[symbol]) continue;
    let at = used++;
    for (; at > 0 && counts[order[at - 1]] > counts[symbol]; at--) order[at] = order[at - 1];
    order[at] = symbol;
  }
  return used;
}

/** No symbol counts as rarer than `least`. Returns the greatest depth. */
function findDepths(used: i32, least: i32): i32 {
  const root = 2 * used - 2;
  for (let leaf = 0; leaf < used; leaf++) nodes[leaf] = max(least, counts[order[leaf]]);
  for (let parent = used, leaf = 0, inner = used; parent <= root; parent++) {
    let weight = 0;
    for (let k = 0; k < 2; k++) {
      const child = leaf < used && (inner === parent || nodes[leaf] <= nodes[inner]) ? leaf++ : inner++;
      weight += nodes[child];
      nodes[child] = parent;
    }
    nodes[parent] = weight;
  }
  nodes[root] = 0;
  for (let node = root - 1; node >= 0; node--) nodes[node] = nodes[nodes[node]] + 1;
  return nodes[0];
}

export function reversed(code: i32, length: i32): i32 {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((code >> bit) & 1);
  return result;
}

/** From `counts`, of which at least two are above 0. */
export function buildCodes(): void {
  const used = sortSymbols();
  for (let least = 1; findDepths(used, least) > LONGEST_CODE; ) least *= 2;
  memory.fill(changetype<usize>(lengths), 0, SYMBOLS * 4);
  for (let leaf = 0; leaf < used; leaf++) lengths[order[leaf]] = nodes[leaf];
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code <<= 1)
    for (let symbol = 0; symbol < SYMBOLS; symbol++)
      if (lengths[symbol] === length) codes[symbol] = reversed(code++, length);
}
