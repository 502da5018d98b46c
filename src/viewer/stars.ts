// The stars are a recipe and nothing else. It is edited in place, so that what a user adds to it stays.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Document, isMap, isSeq, parseDocument, YAMLSeq } from 'yaml';
import { readText } from '../batch/text-file.js';
import { decodeManifest } from '../formats/manifest.js';
import { writeWhole } from '../formats/package.js';
import { isBelow } from '../formats/paths.js';
import { InputError, messageOf } from '../standard/errors.js';
import { manifestPath, pathIn, readIn, stampOf, statsOf } from './files.js';
import { STARS_FILE, type Stars } from './protocol.js';
import { starEntry } from './star-entry.js';

const MAX_MEGABYTES = 16;
const BLANK = '# The variants that were starred in `meshkiln view`. `meshkiln bake` takes this file.\nversion: 1\n';

const idOf = (item: unknown): string => (isMap(item) ? String(item.get('id') ?? '') : '');
const idsOf = (assets: YAMLSeq): string[] => assets.items.map(idOf).filter(Boolean);

export class StarBook {
  private readonly path: string;
  private remembered?: { stamp: string; stars: Stars };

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

  read(): Stars {
    const stats = statsOf(this.path);
    if (!stats) return { ids: [] };
    const stamp = stampOf(stats);
    if (this.remembered?.stamp === stamp) return this.remembered.stars;
    try {
      this.remembered = { stamp, stars: { ids: idsOf(this.open().assets) } };
    } catch (error) {
      this.remembered = { stamp, stars: { ids: [], note: messageOf(error) } };
    }
    return this.remembered.stars;
  }

  private save(name: string, text: string): void {
    const path = join(this.folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true });
      if (!isBelow(this.folder, dirname(path))) throw new Error('a link leads outside the folder');
      writeWhole(this.folder, path, text);
    } catch (error) {
      throw new InputError(`${name}: it cannot be saved: ${messageOf(error)}`);
    }
  }

  set(id: string, starred: boolean): Stars {
    const { document, assets } = this.open();
    if (idsOf(assets).includes(id) === starred) return { ids: idsOf(assets) };
    let note: string | undefined;
    if (starred) {
      const manifest = decodeManifest(readIn(this.folder, manifestPath(id)), manifestPath(id));
      const star = starEntry({ ...manifest, id }, this.folder, this.sourceRoot);
      for (const [name, text] of star.files) this.save(name, text);
      note = star.note;
      assets.add(Object.assign(document.createNode(star.entry, { flow: true }), { comment: note && ` ${note}` }));
    } else assets.items = assets.items.filter((item) => idOf(item) !== id);
    assets.flow = assets.items.length === 0;
    this.save(STARS_FILE, document.toString({ lineWidth: 0 }));
    this.remembered = undefined;
    return { ids: idsOf(assets), note };
  }
}
