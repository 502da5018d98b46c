// What lies in a package's folder, and whose it is.
import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodeManifest, type Manifest } from '../formats/manifest.js';
import { isShared, packageName } from '../formats/package.js';
import { hashFile, hashSharedFile } from '../io/hashes.js';
import { type Hashes, Ledger } from '../io/ledger.js';
import { checkFree, InTheWay, type Standing, standingOf } from '../io/ownership.js';
import { STATE_FOLDER } from '../io/staging.js';

export interface Permit {
  /** Edited files and other sources' packages may be written over. */
  readonly replace: boolean;
  /** The package's files by the journal, which still knows them when the manifest is lost. */
  readonly remembered: Hashes;
}

/** A manifest may list anything, and only these can be ours. */
const PACKAGE_PATH = /^(\.\.\/textures\/|\w+\/)?[\w-]+\.\w+$/;
/** Stands for the hash of a file that is surely ours, though no record of its contents is left. */
const UNKNOWN = '';

function manifestAt(path: string): Manifest | undefined {
  try {
    return decodeManifest(readFileSync(path), path);
  } catch {
    return undefined;
  }
}

export class PackageFolder {
  readonly path: string;
  readonly manifestName: string;
  readonly manifest: Manifest | undefined;
  /** Only while a package is being replaced among other files, or if that was cut short, is this on disk. */
  readonly ledger: Ledger;
  readonly ledgerPath: string;
  private readonly manifestHash: string;

  constructor(out: string, id: string, remembered: Hashes) {
    this.path = join(out, packageName(id));
    this.manifestName = `${packageName(id)}.manifest`;
    this.manifestHash = hashFile(join(this.path, this.manifestName)).sha256;
    this.manifest = manifestAt(join(this.path, this.manifestName));
    this.ledgerPath = join(out, STATE_FOLDER, 'saving', id);
    const listed = this.manifest?.files.map(({ path, sha256 }) => [path, sha256] as const) ?? [];
    this.ledger = new Ledger(this.path, this.ledgerPath);
    this.ledger.add([...remembered, ...listed].filter(([path]) => PACKAGE_PATH.test(path)));
    if (this.manifest || existsSync(join(this.path, `${packageName(id)}.glb`)))
      this.ledger.add([[this.manifestName, this.manifest ? this.manifestHash : UNKNOWN]]);
  }

  get exists(): boolean {
    return this.ledger.names.some((name) => !isShared(name) && existsSync(join(this.path, name)));
  }

  /** Another bake has saved the package since it was looked at. */
  get hasChanged(): boolean {
    return hashFile(join(this.path, this.manifestName)).sha256 !== this.manifestHash;
  }

  standingOf(name: string, coming?: string): Standing {
    if (!isShared(name)) return this.ledger.standingOf(name, coming);
    // A shared map's name holds a hash, so only meshkiln makes one.
    const [path, written] = [join(this.path, name), [UNKNOWN, ...this.ledger.hashesOf(name)]];
    const { sha256 } = hashSharedFile(path);
    return sha256 && (sha256 === coming || written.includes(sha256)) ? 'ours' : standingOf(path, written);
  }

  /** Throws for a folder that is no package. */
  checkIsPackage(replace: boolean): void {
    if (!lstatSync(this.path, { throwIfNoEntry: false })) return;
    if (!statSync(this.path, { throwIfNoEntry: false })?.isDirectory())
      throw new InTheWay(`${this.path} is not a folder; move it away`);
    if (!replace && !this.ledger.names.length && readdirSync(this.path).length)
      throw new InTheWay(
        `${this.path} is a folder that is no package; move it away, or give --replace to bake into it`,
      );
  }

  /** Throws if someone has edited a file that the next bake would replace. */
  checkUnedited(withProofs: boolean, replace: boolean): void {
    for (const name of this.ledger.names) {
      if (withProofs || !name.startsWith('proof/')) checkFree(join(this.path, name), this.standingOf(name), replace);
    }
  }

  /** Whether it is a plain folder that holds these files and nothing else. */
  holdsOnly(names: readonly string[]): boolean {
    const holds = (folder: string): boolean =>
      readdirSync(join(this.path, folder), { withFileTypes: true }).every((entry) => {
        const name = posix.join(folder, entry.name);
        return entry.isDirectory()
          ? names.some((own) => own.startsWith(`${name}/`)) && holds(name)
          : names.includes(name);
      });
    const stats = lstatSync(this.path, { throwIfNoEntry: false });
    return !stats || (stats.isDirectory() && holds('.'));
  }
}
