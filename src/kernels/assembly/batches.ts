// Gathers a picture's fragments by triangle, so that each triangle is set up seldom and four are shaded at a step.
import { i32s } from './arrays';

/** A row of a picture seldom crosses more triangles. One that finds its slot taken has the other's batch shaded early. */
const SLOTS = 512;
const BATCH = 128;
const FIRST = 16;
const MOST = (BATCH - FIRST) / 4;

@unmanaged
export class Batch {
  thing: usize = 0;
  corners: usize = 0;
  count: i32 = 0;

  /** Four fragments, from a multiple of four. Past the count, the last one repeats. */
  @inline fragmentsFrom(first: i32): v128 {
    return v128.load(changetype<usize>(this) + (first << 2), FIRST);
  }
}

let slots: usize = 0;
let shade: (batch: Batch) => void = () => unreachable();

/** It takes memory from its caller's borrowing. */
export function openBatches(shadeBatch: (batch: Batch) => void): void {
  slots = changetype<usize>(i32s((SLOTS * BATCH) / 4));
  shade = shadeBatch;
}

function flush(batch: Batch): void {
  const end = changetype<usize>(batch) + FIRST + (batch.count << 2);
  for (let at = end; at & 15; at += 4) store<i32>(at, load<i32>(end - 4));
  shade(batch);
  batch.count = 0;
}

/** `key` chooses the slot. It must not come from an address, or the order of shading would too. */
export function addFragment(key: i32, thing: usize, corners: usize, fragment: i32): void {
  const batch = changetype<Batch>(slots + (key & (SLOTS - 1)) * BATCH);
  if (batch.corners !== corners || batch.thing !== thing || batch.count === MOST) {
    if (batch.count) flush(batch);
    batch.thing = thing;
    batch.corners = corners;
  }
  store<i32>(changetype<usize>(batch) + (batch.count++ << 2), fragment, FIRST);
}

export function closeBatches(): void {
  for (let at = slots; at < slots + SLOTS * BATCH; at += BATCH)
    if (changetype<Batch>(at).count) flush(changetype<Batch>(at));
}
