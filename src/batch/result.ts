// What a batch tells of itself as it goes.
import type { StageTimes } from '../../systems/schedule.js';
import type { Manifest } from '../formats/manifest.js';
import type { HashedFile } from '../io/hashes.js';
import type { WorkerSlot } from './worker-slots.js';

export interface BakeResult {
  readonly id: string;
  /** A `locked` package was left as it was approved. */
  readonly status: 'baked' | 'cached' | 'locked' | 'failed';
  readonly ms: number;
  readonly stages: StageTimes;
  readonly warnings: readonly string[];
  /** As in its manifest: only where a gate refused the usual settings. */
  readonly safer?: Manifest['safer'];
  /** For a locked package: how its recipe has since changed, in words. */
  readonly changes?: readonly string[];
  readonly error?: string;
  /** Stable. `bad-input` means that the source is at fault, and `in-the-way` that someone's work is; neither has a dump. */
  readonly code?: string;
  /** The dump's path. */
  readonly dump?: string;
}

/** `index` is the asset's place in the batch. */
export type Report = (result: BakeResult, index: number) => void;

export interface Observer {
  /** The batch has been checked. A queue's batch has no slots. */
  onStart?(total: number, slots: readonly WorkerSlot[]): void;
  readonly onResult: Report;
  onNotice?(message: string): void;
  /** The files that an asset's bake read, whether it was baked now, failed or was cached. */
  onRead?(files: readonly HashedFile[]): void;
  /** Slots that outlive the batch, so that the next finds their threads warm. It adds those that it lacks. */
  readonly keptSlots?: WorkerSlot[];
  /** Stops the batch at once, and has its reason thrown. */
  readonly signal?: AbortSignal;
}
