// What the folder holds. It is looked at when a page asks, and not watched: no events come from a network share, or
// from a folder that was deleted and made again.
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { dumpPath } from '../formats/package.js';
import { manifestPath, stampOf, statsOf } from './files.js';
import { hasLock, holdingScenes } from './locks.js';
import type { Changes, Row, SceneRow } from './protocol.js';
import { sceneRowOf } from './scenes.js';
import { summariseDump, summarisePackage } from './summary.js';

/** A scan is followed by a rest of this many times its length, so that a large folder does not slow a bake. */
const REST = 20;
/** An answer reads files for this long, and leaves the others to the next. */
const READING_MS = 150;

const namesIn = (folder: string): string[] => (statsOf(folder)?.isDirectory() ? readdirSync(folder) : []);

const idsAmong = (names: readonly string[], pattern: RegExp): Set<string> =>
  new Set(names.flatMap((name) => pattern.exec(name)?.[1] ?? []));

export class FolderIndex {
  private readonly epoch = randomUUID();
  /** An id that has gone keeps an entry with no row. */
  private readonly entries = new Map<string, { row?: Row; revision: number }>();
  private readonly unread = new Map<string, Row>();
  private scenes: readonly SceneRow[] = [];
  private revision = 0;
  private nextScan = 0;

  constructor(private readonly folder: string) {}

  private put(id: string, row?: Row): void {
    this.entries.set(id, { row, revision: ++this.revision });
  }

  private scanScenes(ids: ReadonlySet<string>): void {
    const known = new Map(this.scenes.map((row) => [row.id, row]));
    this.scenes = [...ids].map((id) => sceneRowOf(this.folder, id, known.get(id)));
    if (ids.size !== known.size || this.scenes.some((row) => row !== known.get(row.id))) this.revision++;
  }

  private scan(): void {
    const { folder } = this;
    const names = namesIn(folder);
    this.scanScenes(idsAmong(names, /^SCN_(\w+)$/));
    const holders = holdingScenes(
      folder,
      this.scenes.map(({ id }) => id),
    );
    const packages = idsAmong(names, /^GEN_(\w+)$/);
    const dumps = idsAmong(namesIn(join(folder, 'dumps')), /^Dump_(\w+)\.bin$/);
    for (const id of new Set([...this.entries.keys(), ...packages, ...dumps])) {
      const manifest = packages.has(id)
        ? (statsOf(`${folder}/${manifestPath(id)}`) ?? statsOf(`${folder}/GEN_${id}`))
        : undefined;
      const dump = dumps.has(id) ? statsOf(`${folder}/${dumpPath(id)}`) : undefined;
      const [packageStamp, dumpStamp] = [manifest, dump].map((stats) => (stats ? stampOf(stats) : ''));
      const known = this.entries.get(id)?.row;
      const [locked, heldBy] = manifest ? [hasLock(folder, `GEN_${id}`) || undefined, holders.get(id)] : [];
      const isSame = packageStamp === (known?.packageStamp ?? '') && dumpStamp === (known?.dumpStamp ?? '');
      if (isSame && locked === known?.locked && heldBy === known?.heldBy) continue;
      const changed = Math.max(manifest?.mtimeMs ?? 0, dump?.mtimeMs ?? 0);
      const row = manifest || dump ? { id, packageStamp, dumpStamp, changed, locked, heldBy } : undefined;
      this.put(id, row);
      if (row) this.unread.set(id, row);
      else this.unread.delete(id);
    }
  }

  private readSome(): void {
    const deadline = performance.now() + READING_MS;
    for (const [id, row] of this.unread) {
      this.put(id, {
        ...row,
        ...(row.packageStamp && summarisePackage(this.folder, id)),
        ...(row.dumpStamp && { failure: summariseDump(this.folder, id) }),
      });
      this.unread.delete(id);
      if (performance.now() > deadline) return;
    }
  }

  /** The viewer itself has changed the folder, so the next answer does not wait for a rest to end. */
  lookAgain(): void {
    this.nextScan = 0;
  }

  changesSince(cursor: string): Changes {
    const start = performance.now();
    if (start >= this.nextScan) {
      this.scan();
      this.nextScan = start + REST * (performance.now() - start);
    }
    this.readSome();
    const [epoch, since] = cursor.split('.');
    const whole = epoch !== this.epoch;
    const changed = [...this.entries].filter(([, { revision }]) => whole || revision > Number(since));
    return {
      cursor: `${this.epoch}.${this.revision}`,
      whole,
      rows: changed.flatMap(([, { row }]) => row ?? []),
      removed: changed.flatMap(([id, { row }]) => (row ? [] : id)),
      scenes: this.scenes,
      unread: this.unread.size,
    };
  }
}
