// The screen of one id: its package or its failure, and the way to its neighbours.
import { messageOf } from '../../io/errors.js';
import type { FailureReport, Row } from '../protocol.js';
import type { Address } from './address.js';
import { button, div, element, figure, fill, showStar, starButton } from './dom.js';
import { describeFailure } from './failure.js';
import { AWAY, ask, isLocked, type Library } from './library.js';
import { LockButton } from './lock-button.js';
import type { Workbench } from './workbench.js';

export class Inspector {
  readonly root: HTMLElement;
  private readonly title = element('h1.clip');
  private readonly place = element('span.faint');
  private readonly star = starButton(() => this.toggleStar());
  private readonly previous = button('Previous', 'Left arrow', () => this.step(-1));
  private readonly next = button('Next', 'Right arrow', () => this.step(1));
  private readonly reason = element('span');
  private readonly otherTab = button('', '', () => this.switchTab());
  private readonly banner = div('banner', this.reason, this.otherTab);
  private readonly missing = div('empty');
  private readonly failure = div('failure');
  /** three is loaded only once an asset is opened. */
  private workbench?: Workbench;
  private opening?: Promise<void>;
  private isUnreachable = false;
  private failureShown = '';
  private readonly lock: LockButton;

  constructor(
    private readonly address: Address,
    private readonly library: Library,
  ) {
    this.lock = new LockButton(library);
    const back = button('Gallery', 'Escape', () => this.leave());
    const header = element(
      'header',
      {},
      back,
      this.title,
      this.star,
      this.lock.root,
      div('grow'),
      this.place,
      this.previous,
      this.next,
    );
    this.root = element('main.screen', { ariaLabel: 'Asset' }, header, this.banner, this.missing, this.failure);
    const keys: Readonly<Record<string, ((isHeld: boolean) => void) | undefined>> = {
      Escape: () => this.leave(),
      ArrowLeft: (isHeld) => this.step(-1, isHeld),
      ArrowRight: (isHeld) => this.step(1, isHeld),
      s: () => this.toggleStar(),
      p: () => this.workbench?.togglePause(),
    };
    addEventListener('keydown', (event) => {
      const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
      const act = keys[key.length > 1 ? key : key.toLowerCase()];
      const slides = target instanceof HTMLInputElement && key.startsWith('Arrow');
      if (!act || !address.state.asset || slides || ctrlKey || metaKey || altKey) return;
      if (this.failure.querySelector('dialog[open]')) return;
      // A menu that has the focus would take the key too.
      event.preventDefault();
      act(repeat);
    });
  }

  private leave(): void {
    this.address.change({ asset: '', tab: 'asset', camera: '', distance: '', paused: '' });
  }

  private switchTab(): void {
    this.address.change({ tab: this.address.state.tab === 'asset' ? 'failure' : 'asset' });
  }

  private toggleStar(): void {
    if (!this.star.hidden) void this.library.toggleStar(this.address.state.asset);
  }

  /** The gallery's rows, and this id's place among them. */
  private neighbours(): [readonly Row[], number] {
    const rows = this.library.find(this.address.state);
    return [rows, rows.findIndex(({ id }) => id === this.address.state.asset)];
  }

  /** A key that is held leaves one step for the Back button, and not one for each asset that it passes. */
  private step(by: number, isHeld = false): void {
    const [rows, at] = this.neighbours();
    if (rows[at + by]) this.address.change({ asset: rows[at + by].id, paused: '' }, isHeld);
  }

  private async showFailure({ id, dumpStamp }: Row): Promise<void> {
    const wanted = `${id} ${dumpStamp}`;
    if (wanted === this.failureShown) return;
    this.failureShown = wanted;
    fill(this.failure, div('empty', 'Reading the dump…'));
    const parts = await ask<FailureReport>(`failures/${id}`).then(
      (report) => describeFailure(report, `${this.library.folder}/dumps/Dump_${id}.bin`),
      (error: unknown) => [div('empty.bad', messageOf(error))],
    );
    if (wanted === this.failureShown) fill(this.failure, ...parts);
  }

  private async openWorkbench(): Promise<void> {
    const loaded = await import('./workbench.js').catch(() => undefined);
    this.workbench = loaded && new loaded.Workbench(this.address);
    this.isUnreachable = !loaded;
    if (this.workbench) this.root.append(this.workbench.root);
    this.update();
  }

  update(): void {
    const { asset: id, tab } = this.address.state;
    this.root.hidden = !id;
    if (!id) return;
    const row = this.library.rows.get(id);
    const [rows, at] = this.neighbours();
    const failed = Boolean(row?.dumpStamp && (tab === 'failure' || !row.packageStamp));
    this.title.textContent = id;
    this.place.textContent = row ? `${figure(at + 1)} of ${figure(rows.length)}` : '';
    this.previous.disabled = !rows[at - 1];
    this.next.disabled = !rows[at + 1];
    this.star.hidden = !row?.packageStamp && !this.library.stars.has(id);
    showStar(this.star, this.library.stars.get(id));
    this.lock.show(`GEN_${id}`, row?.packageStamp ? row : undefined);
    this.banner.hidden = !(row?.packageStamp && row.dumpStamp);
    const standing = row && isLocked(row) ? 'The package is locked, though' : 'The package is stale, because';
    this.reason.textContent = `${standing} a later bake failed. ${row?.failure ?? ''}`;
    this.otherTab.textContent = failed ? 'Show the package' : 'Show the failure';
    this.missing.hidden = row ? failed || !this.isUnreachable : this.library.unread === undefined;
    this.missing.textContent = row ? AWAY : `There is no ${id} here. It will show when it is baked.`;
    this.failure.hidden = !failed;
    if (this.workbench) this.workbench.root.hidden = failed || !row;
    if (!row) return;
    if (failed) void this.showFailure(row);
    else if (this.workbench) this.workbench.show(row);
    else this.opening ??= this.openWorkbench();
  }
}
