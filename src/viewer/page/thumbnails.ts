// A card's picture: the package's proof, or else one drawn here, one at a time and only while the card is in sight.
import { messageOf } from '../../io/errors.js';
import type { Row } from '../protocol.js';
import { element, fill } from './dom.js';
import type { Photographer } from './photographer.js';

const MAX_KEPT = 1000;

export class Thumbnails {
  /** Object URLs, oldest first. */
  private readonly kept = new Map<string, string>();
  private readonly waiting = new Map<HTMLElement, Row>();
  private photographer?: Promise<Photographer>;
  private working = false;
  private held = false;

  show(row: Row, frame: HTMLElement): void {
    const kept = this.kept.get(`${row.id} ${row.packageStamp}`);
    if (kept) fill(frame, element('img', { src: kept, alt: '' }));
    else if (row.summary?.pictured) {
      const src = `/files/GEN_${row.id}/proof/final.png?${row.packageStamp}`;
      const onerror = (): void => this.queue(row, frame);
      fill(frame, element('img.proof', { loading: 'lazy', decoding: 'async', alt: '', onerror, src }));
    } else this.queue(row, frame);
  }

  /** Nothing is drawn while an asset is open. */
  hold(held: boolean): void {
    this.held = held;
    setTimeout(() => void this.work());
  }

  private queue(row: Row, frame: HTMLElement): void {
    this.waiting.set(frame, row);
    // By then the card is in the page.
    setTimeout(() => void this.work());
  }

  private keep(row: Row, picture: Blob): void {
    this.kept.set(`${row.id} ${row.packageStamp}`, URL.createObjectURL(picture));
    if (this.kept.size <= MAX_KEPT) return;
    const [[key, url]] = this.kept;
    URL.revokeObjectURL(url);
    this.kept.delete(key);
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    for (const [frame, row] of this.waiting) {
      if (this.held) break;
      this.waiting.delete(frame);
      if (!frame.isConnected) continue;
      try {
        this.photographer ??= import('./photographer.js').then(({ Photographer }) => new Photographer());
        this.keep(row, await (await this.photographer).shoot(row.id));
        this.show(row, frame);
      } catch (error) {
        fill(frame, element('p', {}, messageOf(error)));
      }
    }
    this.working = false;
  }
}
