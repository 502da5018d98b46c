/** Drops a cache's first entries, until the rest fit in `room`. */
export function keepLatest<Key, Value>(cache: Map<Key, Value>, room: number, sizeOf: (value: Value) => number): void {
  let total = 0;
  for (const [key, value] of [...cache].reverse()) {
    total += sizeOf(value);
    if (total > room) cache.delete(key);
  }
}
