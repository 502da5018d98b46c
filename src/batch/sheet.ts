import { join } from 'node:path';
import { packageName } from '../formats/package.js';
import type { Pixels } from '../formats/png.js';
import { InputError, messageOf } from '../io/errors.js';
import type { HashedFile } from '../io/hashes.js';
import { writeReport } from '../io/reports.js';
import { MAX_THUMBNAILS } from './limits.js';
import { shareOut, type WorkerSlot } from './worker-slots.js';

const thumbnailSize = (count: number): number => (count <= 12 ? 400 : count <= 60 ? 256 : 160);

/** The contact sheet of a batch. Of more assets than it holds, it shows an even sample. */
export class Sheet {
  private readonly ids = new Map<number, string>();
  private readonly inputs = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly total: number,
  ) {}

  /** `index` is the asset's place in the batch. */
  offer(index: number, id: string): void {
    const cell = this.total <= MAX_THUMBNAILS ? index : Math.floor((index * MAX_THUMBNAILS) / this.total);
    if (Math.ceil((cell * this.total) / Math.min(this.total, MAX_THUMBNAILS)) === index) this.ids.set(cell, id);
  }

  /** The sheet is never written over one of these. */
  avoid(files: readonly HashedFile[]): void {
    for (const { path } of files) this.inputs.add(path);
  }

  get sample(): string[] {
    return [...this.ids].sort(([a], [b]) => a - b).map(([, id]) => id);
  }

  /** Gives the number of assets shown. With none, nothing is written. */
  async save(out: string, slots: readonly WorkerSlot[]): Promise<number> {
    const ids = this.sample;
    if (!ids.length) return 0;
    const cells: { label: string; picture: Pixels }[] = [];
    try {
      await shareOut(slots, ids, async (id, slot, index) => {
        const picture = await (await slot.ready()).draw(join(out, packageName(id)), thumbnailSize(ids.length));
        cells[index] = { label: id, picture };
      });
    } catch (error) {
      throw new InputError(`${this.path}: the sheet cannot be made: ${messageOf(error)}`);
    }
    writeReport(this.path, (await import('../proof/sheet.js')).contactSheet(cells), this.inputs);
    return ids.length;
  }
}
