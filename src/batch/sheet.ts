import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageName } from '../formats/package.js';
import type { Pixels } from '../formats/png.js';
import { InputError, messageOf } from '../standard/errors.js';
import { type Seat, shareOut } from './crew.js';
import { MAX_THUMBNAILS } from './limits.js';

const thumbnailSize = (count: number): number => (count <= 12 ? 400 : count <= 60 ? 256 : 160);

/** The contact sheet of a batch. Of more assets than it holds, it shows an even sample. */
export class Sheet {
  private readonly ids = new Map<number, string>();

  constructor(
    private readonly path: string,
    private readonly total: number,
  ) {}

  /** `index` is the asset's place in the batch. */
  offer(index: number, id: string): void {
    const cell = this.total <= MAX_THUMBNAILS ? index : Math.floor((index * MAX_THUMBNAILS) / this.total);
    if (Math.ceil((cell * this.total) / Math.min(this.total, MAX_THUMBNAILS)) === index) this.ids.set(cell, id);
  }

  get sample(): string[] {
    return [...this.ids].sort(([a], [b]) => a - b).map(([, id]) => id);
  }

  /** Gives the number of assets shown. With none, nothing is written. */
  async save(out: string, seats: readonly Seat[]): Promise<number> {
    const ids = this.sample;
    if (!ids.length) return 0;
    const cells: { label: string; picture: Pixels }[] = [];
    try {
      await shareOut(seats, ids, async (id, seat, index) => {
        const picture = await (await seat.ready()).draw(join(out, packageName(id)), thumbnailSize(ids.length));
        cells[index] = { label: id, picture };
      });
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(this.path, (await import('../proof/sheet.js')).contactSheet(cells));
    } catch (error) {
      throw new InputError(`${this.path}: the sheet cannot be made: ${messageOf(error)}`);
    }
    return ids.length;
  }
}
