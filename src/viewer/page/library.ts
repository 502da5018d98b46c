// The page's copy of what the folder holds, kept up to date by asking the server what has changed.
import { messageOf } from '../../io/errors.js';
import type { Locking, News, Row, SceneRow, StarFault, Stars } from '../protocol.js';
import type { State } from './address.js';

const ASK_EVERY_MS = 500;
const ASK_AGAIN_MS = 2000;

export const AWAY = 'The viewer does not answer. Start meshkiln view again, and this page will go on.';

export async function request(path: string, method = 'GET'): Promise<Response> {
  const response = await fetch(`/api/${path}`, { method }).catch(() => Promise.reject(new Error(AWAY)));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const ask = async <Answer>(path: string, method = 'GET'): Promise<Answer> =>
  (await request(path, method)).json();

const byName = new Intl.Collator('en', { numeric: true }).compare;
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

const wordsOf = (search: string): string[] => search.toLowerCase().split(/\s+/).filter(Boolean);

const hasFailed = ({ dumpStamp, damage }: Row): boolean => Boolean(dumpStamp || damage);

export const isLocked = ({ locked, heldBy }: Locking): boolean => Boolean(locked || heldBy);

const statesOf = ({ ids, faults = {} }: Stars): Library['stars'] =>
  new Map(ids.map((id) => [id, Object.hasOwn(faults, id) ? faults[id] : 'here']));

export class Library {
  readonly rows = new Map<string, Row>();
  /** All that starred.yaml bakes. */
  stars: ReadonlyMap<string, StarFault | 'here'> = new Map();
  scenes: readonly SceneRow[] = [];
  folder = '';
  /** Rows that the server has yet to read. Undefined until it has answered. */
  unread: number | undefined;
  /** What is wrong for now, if anything. */
  trouble = '';
  private ids: string[] = [];
  private cursor = '';
  private wasAway = false;
  /** Counts the stars that were set here, so that news from before one does not undo it. */
  private edits = 0;
  private found?: { key: string; rows: Row[] };

  constructor(
    private readonly onChange: () => void,
    private readonly tell: (text: string) => void,
    /** The server is back, or another has taken its place. */
    private readonly onReturn: () => void,
  ) {}

  private takeRows({ whole, rows, removed }: News): void {
    const idsChange = whole || removed.length > 0 || rows.some(({ id }) => !this.rows.has(id));
    if (whole) this.rows.clear();
    for (const id of removed) this.rows.delete(id);
    for (const row of rows) this.rows.set(row.id, row);
    if (idsChange) this.ids = [...this.rows.keys()].sort(byName);
  }

  private async refresh(): Promise<void> {
    const { edits } = this;
    const news = await ask<News>(`news?since=${this.cursor}`);
    const { cursor, folder, unread, stars } = news;
    if (this.wasAway || (news.whole && this.cursor)) this.onReturn();
    this.wasAway = false;
    const trouble = stars.note ?? '';
    const newStars = edits === this.edits && [...statesOf(stars)].join() !== [...this.stars].join();
    if (cursor === this.cursor && trouble === this.trouble && !newStars) return;
    this.takeRows(news);
    this.scenes = news.scenes.toSorted((a, b) => byName(a.id, b.id));
    if (newStars) this.stars = statesOf(stars);
    Object.assign(this, { cursor, folder, unread, trouble, found: undefined });
    this.onChange();
  }

  async follow(): Promise<never> {
    for (;;) {
      const resting = document.hidden && this.cursor !== '';
      try {
        if (!resting) await this.refresh();
        if (resting || !this.unread) await pause(ASK_EVERY_MS);
      } catch (error) {
        this.trouble = messageOf(error);
        this.wasAway = true;
        this.onChange();
        await pause(ASK_AGAIN_MS);
      }
    }
  }

  async toggleStar(id: string): Promise<void> {
    try {
      const stars = await ask<Stars>(`stars/${id}`, this.stars.has(id) ? 'DELETE' : 'PUT');
      Object.assign(this, { stars: statesOf(stars), edits: this.edits + 1, found: undefined });
      this.onChange();
      if (stars.note) this.tell(stars.note);
    } catch (error) {
      this.tell(messageOf(error));
    }
  }

  /** `name` is a package's or a scene's folder. The next news shows the result. */
  async setLock(name: string, locked: boolean): Promise<void> {
    try {
      const { warnings } = await ask<{ warnings: string[] }>(`locks/${name}`, locked ? 'PUT' : 'DELETE');
      this.tell(warnings.join('; '));
    } catch (error) {
      this.tell(messageOf(error));
    }
  }

  findScenes({ search, only }: State): readonly SceneRow[] {
    return this.scenes.filter(({ id, summary, damage, locked }) => {
      const own = `scene scn_${id} ${summary?.biome ?? ''}`.toLowerCase();
      const passes = { all: true, starred: false, locked, failed: damage }[only];
      return passes && wordsOf(search).every((word) => own.includes(word));
    });
  }

  /** The rows that hold every word of the search, in order. The open asset keeps its place, though it no longer passes. */
  find({ search, only, order, asset }: State): readonly Row[] {
    const key = `${only} ${order} ${asset} ${search}`;
    if (this.found?.key === key) return this.found.rows;
    const words = wordsOf(search);
    const ids = only === 'starred' ? [...this.stars.keys()].sort(byName) : this.ids;
    const rows = (!asset || ids.includes(asset) ? ids : [...ids, asset].sort(byName))
      .map((id): Row => this.rows.get(id) ?? { id, packageStamp: '', dumpStamp: '', changed: 0 })
      .filter((row) => {
        if (row.id === asset) return true;
        if ((only === 'failed' && !hasFailed(row)) || (only === 'locked' && !isLocked(row))) return false;
        const own = `gen_${row.id} ${row.failure ?? ''}`.toLowerCase();
        return words.every((word) => own.includes(word) || row.summary?.words.includes(word));
      });
    if (order === 'newest') rows.sort((a, b) => b.changed - a.changed);
    if (order === 'triangles') rows.sort((a, b) => (b.summary?.triangles ?? 0) - (a.summary?.triangles ?? 0));
    this.found = { key, rows };
    return rows;
  }
}
