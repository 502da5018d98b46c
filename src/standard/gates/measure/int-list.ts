import type { Scratch } from '../../../kernels/scratch.js';

/** A list of integers whose length is not known beforehand. It grows in scratch memory, so push under no later mark. */
export class IntList {
  private values: Int32Array;
  private length = 0;

  constructor(private readonly scratch: Scratch) {
    this.values = scratch.i32(4096);
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = this.scratch.i32(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }

  view(): Int32Array {
    return this.values.subarray(0, this.length);
  }
}
