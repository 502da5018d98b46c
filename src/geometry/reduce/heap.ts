import { NONE } from '../mesh.js';
import type { Scratch } from '../scratch.js';

/** A binary heap of the numbers below `capacity`, least key first. Write `keys[item]`, then call `update(item)`. */
export class Heap {
  readonly keys: Float32Array;
  size = 0;
  private readonly items: Int32Array;
  private readonly itemToPlace: Int32Array;

  constructor(capacity: number, scratch: Scratch) {
    this.keys = scratch.f32(capacity).fill(Infinity);
    this.items = scratch.i32(capacity);
    this.itemToPlace = scratch.i32(capacity).fill(NONE);
  }

  peek(): number {
    return this.items[0];
  }

  pop(): number {
    const top = this.items[0];
    const last = this.items[--this.size];
    this.itemToPlace[last] = 0;
    this.itemToPlace[top] = NONE;
    this.keys[top] = Infinity;
    if (this.size > 0) this.update(last);
    return top;
  }

  update(item: number): void {
    const { keys, items, itemToPlace } = this;
    const key = keys[item];
    let place = itemToPlace[item] === NONE ? this.size++ : itemToPlace[item];
    while (place > 0 && keys[items[(place - 1) >> 1]] > key) {
      items[place] = items[(place - 1) >> 1];
      itemToPlace[items[place]] = place;
      place = (place - 1) >> 1;
    }
    for (let child = place * 2 + 1; child < this.size; child = place * 2 + 1) {
      if (child + 1 < this.size && keys[items[child + 1]] < keys[items[child]]) child++;
      if (keys[items[child]] >= key) break;
      items[place] = items[child];
      itemToPlace[items[place]] = place;
      place = child;
    }
    items[place] = item;
    itemToPlace[item] = place;
  }
}
