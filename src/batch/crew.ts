import { Baker } from './baker.js';

/** A place for one Baker. Its thread starts only when there is work for it, and is replaced when it is lost. */
export class Seat {
  baker?: Baker;
  /** The asset in hand. */
  id?: string;
  private closing?: Promise<void>;

  async ready(): Promise<Baker> {
    if (this.baker?.retired) await this.close();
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

export const seatsFor = (count: number): Seat[] => Array.from({ length: count }, () => new Seat());

/** Each seat takes the next item as it comes free. After an error none is taken, and those in hand are finished. */
export async function shareOut<T>(
  seats: readonly Seat[],
  items: Iterable<T>,
  work: (item: T, seat: Seat, index: number) => Promise<void>,
): Promise<void> {
  const waiting = (function* () {
    let index = 0;
    for (const item of items) yield [item, index++] as const;
  })();
  const endings = await Promise.allSettled(
    seats.map(async (seat) => {
      for (const [item, index] of waiting) await work(item, seat, index);
    }),
  );
  for (const ending of endings) if (ending.status === 'rejected') throw ending.reason;
}
