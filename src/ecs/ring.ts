/** In the order that they first run. */
export const STAGES = [
  'emit',
  'bevel',
  'smooth',
  'unwrap',
  'pack',
  'decimate',
  'mask',
  'paint',
  'refine',
  'fit',
  'assemble',
  'validate',
  'write',
  'proof',
] as const;
export type Stage = (typeof STAGES)[number];

/** What the cheap checks after a stage can find. The index is the code in a dump, so add only at the end. */
export const STEP_FAILURES = ['none', 'non-finite', 'index-out-of-range', 'empty'] as const;
export type StepFailure = (typeof STEP_FAILURES)[number];

/** A step's warning flags. */
export const NARROWED_BEVELS = 1;
export const UNBEVELLED_EDGES = 2;

/** One stage's work on one entity. */
export interface Step {
  readonly seed: number;
  /** The archetype's name or the mesh's, cut to FAMILY_BYTES. */
  readonly family: string;
  readonly stage: Stage;
  readonly entity: number;
  /** -1 where the stage works on the whole asset. */
  readonly level: number;
  readonly vertices: number;
  readonly triangles: number;
  readonly warnings: number;
  readonly hash: number;
  readonly failure: StepFailure;
  /** From the start of the asset to the end of the stage. */
  readonly ms: number;
  /** The handle of the mesh as the stage left it. It holds until the next asset. */
  readonly mesh: number;
}

export const RING_STEPS = 300;
const WORDS = 11;
const FAMILY_BYTES = 52;
const STEP_BYTES = WORDS * 4 + FAMILY_BYTES;
/** One spare, so that a worker stopped in the middle of a step has spoilt none of the last 300. */
const SLOTS = RING_STEPS + 1;
export const RING_BYTES = 16 + SLOTS * STEP_BYTES;

/** A worker's last steps, over all of its assets. */
export class Ring {
  private readonly written: Uint32Array;
  private readonly bytes: Buffer;

  constructor(buffer: ArrayBufferLike, start: number) {
    this.written = new Uint32Array(buffer, start, 1);
    this.bytes = Buffer.from(buffer, start + 16, SLOTS * STEP_BYTES);
  }

  /** Steps ever pushed. */
  get count(): number {
    return Atomics.load(this.written, 0);
  }

  push(step: Step): void {
    const at = (this.count % SLOTS) * STEP_BYTES;
    const { seed, entity, level, vertices, triangles, warnings, hash } = step;
    const words = [
      seed,
      STAGES.indexOf(step.stage),
      entity,
      level,
      vertices,
      triangles,
      warnings,
      hash,
      STEP_FAILURES.indexOf(step.failure),
      step.ms,
      step.mesh,
    ];
    for (const [index, value] of words.entries()) this.bytes.writeInt32LE(value | 0, at + index * 4);
    this.bytes.fill(0, at + WORDS * 4, at + STEP_BYTES).write(step.family, at + WORDS * 4, FAMILY_BYTES);
    Atomics.add(this.written, 0, 1);
  }

  /** Oldest first. */
  steps(): Step[] {
    const { count } = this;
    const first = Math.max(0, count - RING_STEPS);
    return Array.from({ length: count - first }, (_, index) => {
      const at = ((first + index) % SLOTS) * STEP_BYTES;
      const word = (field: number): number => this.bytes.readInt32LE(at + field * 4);
      return {
        seed: word(0) >>> 0,
        family: this.bytes.toString('utf8', at + WORDS * 4, at + STEP_BYTES).replaceAll('\0', ''),
        stage: STAGES[word(1)],
        entity: word(2),
        level: word(3),
        vertices: word(4),
        triangles: word(5),
        warnings: word(6),
        hash: word(7) >>> 0,
        failure: STEP_FAILURES[word(8)],
        ms: word(9),
        mesh: word(10),
      };
    });
  }
}
