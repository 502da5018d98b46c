import type { Recipe } from '../../systems/state/recipe.js';
import { Baker } from './baker.js';

/** A place for one Baker. Its thread starts only when there is work for it, and is replaced when it is lost. */
export class WorkerSlot {
  baker?: Baker;
  /** The asset in hand. */
  id?: string;
  private closing?: Promise<void>;

  async ready(recipe?: Recipe): Promise<Baker> {
    if (this.baker?.retired || (recipe && (await this.baker?.refreshFor(recipe)) === false)) await this.close();
    this.baker ??= new Baker();
    return this.baker;
  }

  async close(): Promise<void> {
    const { baker } = this;
    this.baker = undefined;
    if (baker) this.closing = baker.close();
    await this.closing;
  }
}

export const slotsFor = (count: number): WorkerSlot[] => Array.from({ length: count }, () => new WorkerSlot());

/** Each slot takes the next item as it comes free. After an error none is taken, and those in hand are finished. */
export async function shareOut<T>(
  slots: readonly WorkerSlot[],
  items: Iterable<T>,
  work: (item: T, slot: WorkerSlot, index: number) => Promise<void>,
): Promise<void> {
  const waiting = (function* () {
    let index = 0;
    for (const item of items) yield [item, index++] as const;
  })();
  const endings = await Promise.allSettled(
    slots.map(async (slot) => {
      for (const [item, index] of waiting) await work(item, slot, index);
    }),
  );
  for (const ending of endings) if (ending.status === 'rejected') throw ending.reason;
}
