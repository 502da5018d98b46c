// The grid. Only the cards in sight exist, so its cost does not grow with the folder.
import { type Row, STARS_FILE, type StarFault } from '../protocol.js';
import { type Address, FILTERS, isGallery, linkTo, ORDERS, type State } from './address.js';
import {
  Choices,
  counted,
  div,
  element,
  figure,
  fill,
  labelsOf,
  lockBadge,
  STAR_FAULTS,
  shellWord,
  showStar,
  starButton,
} from './dom.js';
import { isLocked, type Library } from './library.js';
import { SceneCards } from './scene-cards.js';
import { Thumbnails } from './thumbnails.js';

/** Pixels. */
const NARROWEST_CARD = 210;
const CAPTION_HEIGHT = 52;
const PADDING = 8;
/** Rows of cards kept beyond each edge, so that Tab and slow scrolling find them ready. */
const SPARE_ROWS = 1;

type Starred = StarFault | 'here' | undefined;

interface Card {
  readonly row: Row;
  readonly starred: Starred;
  readonly root: HTMLElement;
  readonly link: HTMLAnchorElement;
  readonly star: HTMLButtonElement;
}

function captionOf({ summary, damage, dumpStamp }: Row, starred: Starred): HTMLElement {
  if (dumpStamp || damage) return element('small.bad', {}, dumpStamp ? 'The last bake failed' : 'Damaged');
  if (starred && starred !== 'here') return element('small.clip.warn', {}, STAR_FAULTS[starred]);
  const facts = summary ? `${summary.assetClass} · ${counted(summary.triangles, 'triangle')}` : '…';
  return element(summary?.warned ? 'small.clip.warn' : 'small.clip.faint', {}, facts, summary?.warned && ' · warning');
}

export class Gallery {
  readonly root: HTMLElement;
  private readonly cards = new Map<string, Card>();
  private readonly thumbnails = new Thumbnails();
  private readonly grid = div('cards');
  private readonly empty = div('empty');
  private readonly scroller = div('scroller', this.empty, this.grid);
  private readonly hint = div('hint');
  private readonly folder = element('span.faint.clip');
  private readonly count = element('output.faint');
  private readonly scenes: SceneCards;
  private readonly search: HTMLInputElement;
  private readonly filters: Choices<State['only']>;
  private readonly orders: Choices<State['order']>;
  private query = '';
  /** What was last open, until the gallery shows again. */
  private left?: State;
  /** Where it was scrolled to before the page reloaded itself. */
  private resumeAt = Number(history.state) || 0;

  constructor(
    private readonly address: Address,
    private readonly library: Library,
  ) {
    this.scenes = new SceneCards(address);
    this.scroller.prepend(this.scenes.root);
    this.search = element('input', {
      type: 'search',
      ariaLabel: 'Search',
      placeholder: 'Search by name, class, parameter or species',
      oninput: () => address.change({ search: this.search.value }),
    });
    this.filters = new Choices('Show', labelsOf(FILTERS), (only) => address.change({ only }));
    this.orders = new Choices('Order', labelsOf(ORDERS), (order) => address.change({ order }));
    const tools = [this.search, this.filters.root, this.orders.root, div('grow'), this.count];
    const header = element('header', {}, element('h1', {}, 'meshkiln'), this.folder, ...tools);
    this.root = element('main.screen', { ariaLabel: 'Gallery' }, header, this.hint, this.scroller);
    this.scroller.addEventListener('scroll', () => this.lay());
    addEventListener('resize', () => this.lay());
  }

  get scrolled(): number {
    return this.scroller.scrollTop;
  }

  private makeCard(row: Row): Card {
    const { id, packageStamp, summary, damage, failure } = row;
    const starred = this.library.stars.get(id);
    const picture = div('picture', !summary && (damage ?? failure) && element('p', {}, damage ?? failure));
    if (summary) this.thumbnails.show(row, picture);
    const link = element('a', { title: id }, picture, element('strong.clip', {}, id), captionOf(row, starred));
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.address.change({ asset: id, tab: 'asset', paused: '' });
    };
    const star = starButton(() => void this.library.toggleStar(id));
    star.hidden = !packageStamp && !starred;
    return { row, starred, root: div('card', link, star, isLocked(row) && lockBadge()), link, star };
  }

  private get layout(): { columns: number; width: number; height: number } {
    const columns = Math.max(1, Math.floor(this.grid.clientWidth / NARROWEST_CARD));
    const width = Math.floor(this.grid.clientWidth / columns);
    return { columns, width, height: width + CAPTION_HEIGHT };
  }

  /** Gives the focus to the card of what was open, or to the one that has taken its place. */
  private returnFrom(asset: string): void {
    const { state } = this.address;
    const was = this.library.find({ ...state, asset }).findIndex(({ id }) => id === asset);
    const rows = this.library.find(state);
    const at = Math.min(was, rows.length - 1);
    if (at < 0) return;
    const { scroller, layout } = this;
    const top = this.scenes.root.offsetHeight + Math.floor(at / layout.columns) * layout.height;
    const lowest = top + layout.height + PADDING - scroller.clientHeight;
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, lowest));
    this.lay();
    this.cards.get(rows[at].id)?.link.focus({ preventScroll: true });
  }

  private lay(): void {
    const { state } = this.address;
    if (!isGallery(state)) return;
    const rows = this.library.find(state);
    const { columns, width, height } = this.layout;
    this.grid.style.height = `${Math.ceil(rows.length / columns) * height}px`;
    const { clientHeight } = this.scroller;
    const scrollTop = Math.max(0, this.scroller.scrollTop - this.scenes.root.offsetHeight);
    const first = Math.max(0, Math.floor(scrollTop / height) - SPARE_ROWS) * columns;
    const shown = rows.slice(first, (Math.ceil((scrollTop + clientHeight) / height) + SPARE_ROWS) * columns);
    for (const [id, { row, root, starred }] of this.cards) {
      const now = this.library.stars.get(id);
      // A plain star changes no caption, so its card stays, and keeps the focus.
      if (shown.includes(row) && (now ?? 'here') === (starred ?? 'here')) continue;
      root.remove();
      this.cards.delete(id);
    }
    for (const [at, row] of shown.entries()) {
      const card = this.cards.get(row.id) ?? this.makeCard(row);
      this.cards.set(row.id, card);
      const [left, top] = [((first + at) % columns) * width, Math.floor((first + at) / columns) * height];
      card.root.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
      card.link.href = linkTo({ ...state, asset: row.id, paused: '' });
      showStar(card.star, this.library.stars.get(row.id));
      if (this.grid.children[at] !== card.root) this.grid.insertBefore(card.root, this.grid.children[at] ?? null);
    }
  }

  update(): void {
    const { state } = this.address;
    const { rows, stars, folder, unread } = this.library;
    this.root.inert = !isGallery(state);
    this.thumbnails.hold(this.root.inert);
    const { left } = this;
    this.left = this.root.inert ? state : undefined;
    if (this.root.inert) return;
    const query = `${state.only} ${state.order} ${state.search}`;
    if (query !== this.query) this.scroller.scrollTop = 0;
    this.query = query;
    if (this.search.value !== state.search) this.search.value = state.search;
    this.filters.show(state.only);
    this.orders.show(state.order);

    const found = this.library.find(state).length;
    const scenes = this.library.findScenes(state);
    this.scenes.show(scenes);
    const among = found < rows.size ? `${figure(found)} of ` : '';
    fill(this.folder, folder);
    fill(this.count, among + counted(rows.size, 'asset'), Boolean(unread) && `, reading ${figure(unread ?? 0)}`);
    this.empty.hidden = found + scenes.length > 0 || unread === undefined;
    fill(this.empty, rows.size ? 'Nothing matches.' : 'Nothing has been baked here yet. It will show when it is.');
    const command = `meshkiln bake ${shellWord(`${folder.replace(/[\\/]$/, '')}/${STARS_FILE}`)} --out picks`;
    const hint = state.only === 'starred' && stars.size > 0 ? `To bake just these: ${command}` : '';
    if (this.hint.textContent !== hint)
      fill(this.hint, hint && 'To bake just these: ', hint && element('code', {}, command));
    this.lay();
    if (left?.asset) this.returnFrom(left.asset);
    else if (left) this.scenes.focus(left.scene);
    else if (this.resumeAt && found) this.scroller.scrollTop = this.resumeAt;
    if (found) this.resumeAt = 0;
  }
}
