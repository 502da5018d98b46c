// A zlib stream (RFC 1950 and 1951) of literals and runs of zeros. A filtered page has few other repeats.
import { buildCodes, codes, counts, lengths, reversed, SYMBOLS } from './huffman';

const END_OF_BLOCK = 256;
const SHORTEST_MATCH = 3;
const LONGEST_MATCH = 258;
const ADLER_MODULUS: u64 = 65521;

/** The next byte to be written, and the bits that it has so far. */
let cursor: usize = 0;
let pending: u64 = 0;
let pendingCount: u64 = 0;
let adlerLow: u64 = 0;
let adlerHigh: u64 = 0;

function put(bits: i32, count: i32): void {
  pending |= (<u64>bits) << pendingCount;
  pendingCount += count;
  store<u64>(cursor, pending);
  cursor += <usize>(pendingCount >> 3);
  pending >>= pendingCount & ~7;
  pendingCount &= 7;
}

function putLiterals(from: usize, to: usize): void {
  let target = cursor;
  let bits = pending;
  let count = pendingCount;
  let at = from;
  for (; at + 4 <= to; at += 4) {
    const a = load<u8>(at);
    const b = load<u8>(at, 1);
    const c = load<u8>(at, 2);
    const d = load<u8>(at, 3);
    const front = lengths[a] + lengths[b];
    const four = <u64>(codes[a] | (codes[b] << lengths[a])) | ((<u64>(codes[c] | (codes[d] << lengths[c]))) << front);
    bits |= four << count;
    count += front + lengths[c] + lengths[d];
    store<u64>(target, bits);
    target += <usize>(count >> 3);
    bits >>= count & ~7;
    count &= 7;
  }
  cursor = target;
  pending = bits;
  pendingCount = count;
  for (; at < to; at++) put(codes[load<u8>(at)], lengths[load<u8>(at)]);
}

function extraBitsOf(length: i32): i32 {
  return length === LONGEST_MATCH ? 0 : max(0, 29 - clz(length - SHORTEST_MATCH));
}

function symbolOf(length: i32): i32 {
  const extra = extraBitsOf(length);
  return length === LONGEST_MATCH ? SYMBOLS - 1 : END_OF_BLOCK + 1 + 4 * extra + ((length - SHORTEST_MATCH) >> extra);
}

/** How much of a run the next match takes. It never leaves less than one more. */
function nextMatch(left: i32): i32 {
  return left <= LONGEST_MATCH ? left : min(LONGEST_MATCH, left - SHORTEST_MATCH);
}

function putRun(bytes: i32): void {
  for (let left = bytes; left; left -= nextMatch(left)) {
    const length = nextMatch(left);
    const symbol = symbolOf(length);
    const extra = extraBitsOf(length);
    const rest = (length - SHORTEST_MATCH) & ((1 << extra) - 1);
    // The last bit, a 0, is the code for a distance of one.
    put(codes[symbol] | (rest << lengths[symbol]), lengths[symbol] + extra + 1);
  }
}

/** Counts the symbols, and lists where each run starts and ends. A run's first zero is a literal. Returns the list's end. */
function findRuns(from: usize, to: usize, runs: usize): usize {
  let listed = runs;
  let at = from;
  memory.fill(changetype<usize>(counts), 0, SYMBOLS * 4);
  for (let literals = from; at + 8 <= to; ) {
    if (load<u64>(at)) {
      const word = load<i32>(at);
      counts[word & 255]++;
      counts[(word >> 8) & 255]++;
      counts[(word >> 16) & 255]++;
      counts[word >>> 24]++;
      at += 4;
      continue;
    }
    let start = at;
    while (start > literals && !load<u8>(start - 1)) start--;
    counts[0] += 1 - <i32>(at - start);
    while (at + 8 <= to && !load<u64>(at)) at += 8;
    if (at + 8 <= to) at += <usize>(ctz(load<u64>(at)) >> 3);
    for (let left = <i32>(at - start) - 1; left; left -= nextMatch(left)) counts[symbolOf(nextMatch(left))]++;
    store<usize>(listed, start + 1);
    store<usize>(listed, at, 4);
    listed += 8;
    literals = at;
  }
  for (; at < to; at++) counts[load<u8>(at)]++;
  counts[END_OF_BLOCK] = 1;
  return listed;
}

/** Every length is spelt in four bits, and there are two distances of one bit each. */
function putHeader(isLast: i32): void {
  put(isLast | (2 << 1), 3);
  put(SYMBOLS - 257, 5);
  put(2 - 1, 5);
  put(19 - 4, 4);
  for (let at = 0; at < 19; at++) put(at < 3 ? 0 : 4, 3);
  for (let symbol = 0; symbol < SYMBOLS + 2; symbol++) put(reversed(symbol < SYMBOLS ? lengths[symbol] : 1, 4), 4);
}

function sumOf(lanes: v128): u64 {
  const pairs = i32x4.add(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return <u64>(i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1));
}

function addToAdler(from: usize, to: usize): void {
  let at = from;
  while (at + 16 <= to) {
    // No more than keeps the sums inside 31 bits.
    const steps = min(256, (to - at) >> 4);
    let sums = i32x4.splat(0);
    let earlier = sums;
    let weighed = sums;
    for (const end = at + (steps << 4); at < end; at += 16) {
      const front = v128.load8x8_u(at);
      const back = v128.load8x8_u(at, 8);
      earlier = i32x4.add(earlier, sums);
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_s(i16x8.add(front, back)));
      weighed = i32x4.add(weighed, i32x4.dot_i16x8_s(front, i16x8(16, 15, 14, 13, 12, 11, 10, 9)));
      weighed = i32x4.add(weighed, i32x4.dot_i16x8_s(back, i16x8(8, 7, 6, 5, 4, 3, 2, 1)));
    }
    adlerHigh += 16 * (adlerLow * steps + sumOf(earlier)) + sumOf(weighed);
    adlerLow += sumOf(sums);
  }
  for (; at < to; at++) {
    adlerLow += load<u8>(at);
    adlerHigh += adlerLow;
  }
  adlerLow %= ADLER_MODULUS;
  adlerHigh %= ADLER_MODULUS;
}

export function beginDeflate(target: usize): void {
  cursor = target;
  pending = pendingCount = adlerHigh = 0;
  adlerLow = 1;
  put(0x0178, 16);
}

/** Adds one block, of at least one byte. `runs` is working space of as many bytes. Returns the end of what is written. */
export function deflateBlock(from: usize, bytes: i32, runs: usize, isLast: i32): usize {
  const end = findRuns(from, from + bytes, runs);
  buildCodes();
  putHeader(isLast);
  let at = from;
  for (let run = runs; run < end; run += 8) {
    putLiterals(at, load<usize>(run));
    at = load<usize>(run, 4);
    putRun(<i32>(at - load<usize>(run)));
  }
  putLiterals(at, from + bytes);
  put(codes[END_OF_BLOCK], lengths[END_OF_BLOCK]);
  addToAdler(from, from + bytes);
  if (!isLast) return cursor;
  put(0, -(<i32>pendingCount) & 7);
  store<u32>(cursor, bswap<u32>(<u32>((adlerHigh << 16) | adlerLow)));
  return cursor + 4;
}
