import { hashTriple } from '../geometry/repair/weld.js';
import type { Soup } from './soup.js';

/** Adds each position to a soup once. An STL repeats it for every facet, about six times. */
export class SharedVertices {
  /** How many were not added. */
  repeats = 0;
  /** Open addressing: a vertex plus 1, or 0. */
  private table = new Uint32Array(1024);
  private readonly point = new Float32Array(3);
  private readonly bits = new Int32Array(this.point.buffer);

  constructor(private readonly soup: Soup) {}

  add(x: number, y: number, z: number): number {
    const { soup } = this;
    const { origin } = soup;
    const slot = this.slotOf(x - origin[0], y - origin[1], z - origin[2]);
    if (this.table[slot]) {
      this.repeats++;
      return this.table[slot] - 1;
    }
    const vertex = soup.addVertex(x, y, z);
    this.table[slot] = vertex + 1;
    if (soup.vertexCount * 2 > this.table.length) this.grow();
    return vertex;
  }

  private slotOf(x: number, y: number, z: number): number {
    const { table, point, bits } = this;
    const { positions } = this.soup;
    point[0] = x;
    point[1] = y;
    point[2] = z;
    const mask = table.length - 1;
    // A round number has nothing in its low bits.
    let slot = hashTriple(bits[0] ^ (bits[0] >>> 16), bits[1] ^ (bits[1] >>> 16), bits[2] ^ (bits[2] >>> 16)) & mask;
    for (; table[slot]; slot = (slot + 1) & mask) {
      const at = (table[slot] - 1) * 3;
      if (positions[at] === point[0] && positions[at + 1] === point[1] && positions[at + 2] === point[2]) break;
    }
    return slot;
  }

  private grow(): void {
    const { positions, vertexCount } = this.soup;
    this.table = new Uint32Array(this.table.length * 2);
    for (let vertex = 0, at = 0; vertex < vertexCount; vertex++, at += 3)
      this.table[this.slotOf(positions[at], positions[at + 1], positions[at + 2])] = vertex + 1;
  }
}
