export function withRoom<Items extends Float32Array | Uint32Array>(items: Items, length: number): Items {
  if (length <= items.length) return items;
  const larger = new (items.constructor as new (length: number) => Items)(Math.max(length, items.length * 2));
  larger.set(items);
  return larger;
}

const finite = (value: number): number => (Number.isFinite(Math.fround(value)) ? value : 0);

/** Coordinates or normals that a file lists apart from its vertices. Entries count from 1, and entry 0 is zeros. */
export class CornerStream {
  count = 0;
  /** `size` an entry. */
  values = new Float32Array(256);
  /** For each corner, up to the last that has one. */
  private entries = new Uint32Array(0);

  constructor(private readonly size: 2 | 3) {}

  get isUsed(): boolean {
    return this.entries.length > 0;
  }

  add(x: number, y: number, z = 0): number {
    const at = ++this.count * this.size;
    this.values = withRoom(this.values, at + 3);
    this.values[at] = finite(x);
    this.values[at + 1] = finite(y);
    this.values[at + 2] = finite(z);
    return this.count;
  }

  assign(corner: number, entry: number): void {
    this.entries = withRoom(this.entries, corner + 1);
    this.entries[corner] = entry;
  }

  entryAt(corner: number): number {
    return corner < this.entries.length ? this.entries[corner] : 0;
  }

  areEqual(corner: number, other: number): boolean {
    const { size, values } = this;
    const a = this.entryAt(corner) * size;
    const b = this.entryAt(other) * size;
    for (let k = 0; k < size && a !== b; k++) if (values[a + k] !== values[b + k]) return false;
    return true;
  }

  gather(corners: Uint32Array): Float32Array {
    const { size, values } = this;
    const gathered = new Float32Array(corners.length * size);
    for (let at = 0; at < corners.length; at++) {
      const from = this.entryAt(corners[at]) * size;
      for (let k = 0; k < size; k++) gathered[at * size + k] = values[from + k];
    }
    return gathered;
  }
}
