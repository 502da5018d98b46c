// The stars are a recipe and nothing else. It is edited in place, so that what a user adds to it stays.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Document, isMap, isSeq, parseDocument, YAMLSeq } from 'yaml';
import { pathIn as entryPath } from '../batch/entry.js';
import { parseSeeds } from '../batch/seeds.js';
import { decodeManifest } from '../formats/manifest.js';
import { InputError, messageOf } from '../io/errors.js';
import { sha256 } from '../io/hashes.js';
import { isFree, standingOf } from '../io/ownership.js';
import { isBelow } from '../io/paths.js';
import { writeWhole } from '../io/staging.js';
import { readText } from '../io/text-file.js';
import { manifestPath, pathIn, readIn, stampOf, statsOf } from './files.js';
import { STARS_FILE, type StarFault, type Stars } from './protocol.js';
import { starEntry } from './star-entry.js';
import { faultOf, listStars, type Star } from './star-list.js';

const MAX_MEGABYTES = 16;
const BLANK = '# The variants that were starred in `meshkiln view`. `meshkiln bake` takes this file.\nversion: 1\n';

export class StarBook {
  private readonly path: string;
  private listed?: { stamp: string; stars: Star[] };
  private readonly judged = new WeakMap<Star, { stamp: string; fault?: StarFault }>();
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly sourceRoot: string,
  ) {
    this.path = join(folder, STARS_FILE);
  }

  private open(): { document: Document; assets: YAMLSeq } {
    const text = statsOf(this.path) ? readText(pathIn(this.folder, STARS_FILE), MAX_MEGABYTES) : '';
    const document: Document = parseDocument(text.trim() ? text : BLANK);
    const refuse = (cause: string): InputError => new InputError(`${STARS_FILE}: ${cause}; mend it or move it away`);
    if (document.errors.length) throw refuse(document.errors[0].message.split(':\n')[0]);
    if (document.contents && !isMap(document.contents)) throw refuse('it is not a recipe');
    if ((document.get('version') ?? 1) !== 1) throw refuse('its version is not 1');
    const assets = document.get('assets') ?? new YAMLSeq();
    if (!isSeq(assets)) throw refuse('its assets are not a list');
    document.set('assets', assets);
    return { document, assets };
  }

  /** A recipe with no entry cannot be baked, and lists nothing. */
  private async list(): Promise<Star[]> {
    const stats = statsOf(this.path);
    if (!stats) return [];
    const stamp = stampOf(stats);
    if (this.listed?.stamp !== stamp)
      this.listed = { stamp, stars: this.open().assets.items.length ? await listStars(this.path) : [] };
    return this.listed.stars;
  }

  private async faultOf(star: Star): Promise<StarFault | undefined> {
    const { archetype, mesh, palette, standard } = { ...star.entry.defaults?.data, ...star.entry.data };
    const named = [archetype, mesh, palette, standard].flatMap((name) => (name ? entryPath(star.entry, name) : []));
    const files = [join(this.folder, manifestPath(star.id)), ...named].map(statsOf);
    const stamp = files.map((stats) => stats && stampOf(stats)).join();
    if (this.judged.get(star)?.stamp !== stamp)
      this.judged.set(star, { stamp, fault: await faultOf(star, this.folder) });
    return this.judged.get(star)?.fault;
  }

  async read(): Promise<Stars> {
    try {
      const stars = await this.list();
      const faults: [string, StarFault][] = [];
      for (const star of stars) {
        const fault = await this.faultOf(star);
        if (fault) faults.push([star.id, fault]);
      }
      return { ids: stars.map(({ id }) => id), ...(faults.length > 0 && { faults: Object.fromEntries(faults) }) };
    } catch (error) {
      return { ids: [], note: messageOf(error) };
    }
  }

  private save(name: string, text: string): void {
    const path = join(this.folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true });
      if (!isBelow(this.folder, dirname(path))) throw new Error('a link leads outside the folder');
      writeWhole(path, text);
    } catch (error) {
      throw new InputError(`${name}: it cannot be saved: ${messageOf(error)}`);
    }
  }

  /** Gives the name that it has. A copy that someone has edited stays, and ours goes beside it. */
  private saveCopy(kind: string, text: string): string {
    for (let copy = 1; ; copy++) {
      const name = `starred/${kind}-${sha256(text).slice(0, 8)}${copy > 1 ? `-${copy}` : ''}.yaml`;
      const standing = standingOf(join(this.folder, name), [], sha256(text));
      if (standing === 'missing') this.save(name, text);
      if (isFree(standing)) return name;
    }
  }

  private async change(id: string, starred: boolean): Promise<Stars> {
    const stars = await this.list();
    const star = stars.find((other) => other.id === id);
    if (starred ? star && !(await this.faultOf(star)) : !star) return this.read();
    const { document, assets } = this.open();
    const manifest = starred && decodeManifest(readIn(this.folder, manifestPath(id)), manifestPath(id));
    for (const { line } of stars.filter((other) => other.id === id).reverse()) {
      const seeds = stars.filter((other) => other.line === line && other.id !== id).map(({ seed }) => seed);
      const text = parseSeeds(seeds)?.map(([first, last]) => (first < last ? `${first}..${last}` : first));
      if (text) document.setIn(['assets', line, 'seeds'], document.createNode(text, { flow: true }));
      else assets.delete(line);
    }
    let note: string | undefined;
    if (manifest) {
      const made = starEntry({ ...manifest, id }, this.folder, this.sourceRoot, (kind, text) =>
        this.saveCopy(kind, text),
      );
      note = made.note;
      assets.add(Object.assign(document.createNode(made.entry, { flow: true }), { comment: note && ` ${note}` }));
    }
    assets.flow = assets.items.length === 0;
    this.save(STARS_FILE, document.toString({ lineWidth: 0 }));
    this.listed = undefined;
    return { ...(await this.read()), ...(note && { note }) };
  }

  /** One at a time, so that no change is made to a file that another is about to save. */
  set(id: string, starred: boolean): Promise<Stars> {
    const changed = this.lastChange.then(() => this.change(id, starred));
    this.lastChange = changed.catch(() => {});
    return changed;
  }
}
