// The folder's scenes, over the gallery's grid.
import type { SceneRow } from '../protocol.js';
import { type Address, linkTo } from './address.js';
import { counted, div, element, fill, lockBadge } from './dom.js';

export class SceneCards {
  readonly root = div('scenes');
  private shown = '';

  constructor(private readonly address: Address) {}

  private cardOf({ id, stamp, summary, damage, locked }: SceneRow): HTMLElement {
    const changes = { scene: id, eye: '', paused: '' };
    const picture = div(
      'picture',
      summary?.picture && element('img', { src: `/files/${summary.picture}?${stamp}`, alt: '', loading: 'lazy' }),
      damage && element('p', {}, damage),
    );
    const caption = summary
      ? element(
          'small.clip.faint',
          {},
          `scene · ${summary.biome} · ${summary.size} m · ${counted(summary.placements, 'placement')}`,
        )
      : element('small.bad', {}, 'Damaged');
    const href = linkTo({ ...this.address.state, ...changes });
    const link = element('a', { title: id, href }, picture, element('strong.clip', {}, id), caption);
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.address.change(changes);
    };
    return div('card', link, locked && lockBadge());
  }

  focus(id: string): void {
    [...this.root.querySelectorAll('a')].find(({ title }) => title === id)?.focus();
  }

  show(rows: readonly SceneRow[]): void {
    const shown = JSON.stringify(rows);
    if (shown !== this.shown) fill(this.root, ...rows.map((row) => this.cardOf(row)));
    this.shown = shown;
  }
}
