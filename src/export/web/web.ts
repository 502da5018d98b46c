// Packages for a browser, in the same layout as a bake's folder.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { z } from 'zod';
import { encodeManifest, type Manifest } from '../../formats/manifest.js';
import { LEVEL_FILE, packageName } from '../../formats/package.js';
import { InputError, messageOf } from '../../io/errors.js';
import { hashed, sha256 } from '../../io/hashes.js';
import type { Ledger } from '../../io/ledger.js';
import { InTheWay } from '../../io/ownership.js';
import { isSameFile } from '../../io/paths.js';
import { safeName } from '../../standard/rules.js';
import { SHARED_FOLDER } from '../../texture/shared-map.js';
import type { Delivery, Destination, SceneDelivery } from '../destination.js';
import { Project, type ProjectOptions } from '../project.js';
import type { FoundScene } from '../scenes.js';
import { WebGlb } from './glb.js';
import { encodeMap, keyOfMap, MAP_FORMATS, type MapFormat, type MapOrder } from './maps.js';
import type { MapUse } from './pictures.js';
import { webScene } from './scene.js';

type SharedOrder = Omit<MapOrder, 'file'>;

/** By a shared map's path: the key of what it was encoded from, and its own hash. */
const encodedSchema = z.record(z.string(), z.tuple([z.string(), z.string()])).catch({});

const sharedPath = ({ name, format }: SharedOrder): string =>
  `${SHARED_FOLDER}/${safeName(name)}${format === 'planes' ? '.planes.webp' : MAP_FORMATS[format].ending}`;

/** What `meshkiln/three` reads by the manifest. It packs their channels anew, so they are never KTX2. */
function loadersMaps({ slots }: Manifest): SharedOrder[] {
  const order = (name: string, kind: MapUse['kind']): SharedOrder[] =>
    name ? [{ name, use: { kind, isShared: true }, format: kind === 'color' ? 'webp' : 'planes' }] : [];
  return slots.flatMap(({ layers, marks, detailMap }) => [
    ...layers.flatMap(({ baseColor, normal, orm }) => [
      ...order(baseColor, 'color'),
      ...order(normal, 'normal'),
      ...order(orm, 'data'),
    ]),
    ...order(marks, 'data'),
    ...order(detailMap, 'data'),
  ]);
}

export class WebDestination implements Destination {
  readonly project: Project;
  readonly shared: Ledger;
  private readonly encoded: z.infer<typeof encodedSchema>;
  /** The maps that have been encoded for the package in hand. */
  private count = 0;
  private notices: string[] = [];

  constructor(
    options: ProjectOptions,
    private readonly format: MapFormat,
  ) {
    this.project = new Project('', options);
    this.shared = this.project.ledger('shared');
    this.encoded = encodedSchema.parse(this.shared.origin);
    this.shared.origin = this.encoded;
  }

  private readonly encodeMap = (order: MapOrder): Promise<Uint8Array> => {
    this.count++;
    return encodeMap(order, (notice) => this.notices.push(notice));
  };

  private async sharedMap(order: MapOrder): Promise<Uint8Array> {
    const [path, key] = [sharedPath(order), keyOfMap(order)];
    const [from, hash] = this.encoded[path] ?? [];
    const before = from === key ? this.project.read(path) : undefined;
    if (before && sha256(before) === hash) return before;
    const bytes = await this.encodeMap(order);
    this.encoded[path] = [key, sha256(bytes)];
    return bytes;
  }

  async prepare(folder: string, master: Manifest): Promise<Delivery> {
    const { project, format } = this;
    const name = packageName(safeName(master.id));
    if (isSameFile(folder, join(project.folder, name)))
      throw new InTheWay(`${folder} is the package itself; export it to another folder`);
    const read = (path: string): Buffer => {
      try {
        return readFileSync(join(folder, path));
      } catch (error) {
        throw new InputError(`${path} cannot be read (${messageOf(error)})`);
      }
    };
    [this.count, this.notices] = [0, []];
    const ledger = project.ledger(name);
    const glbPath = `${name}/${name}.glb`;
    const before = project.read(glbPath);
    const isOurs = before && ledger.hashesOf(glbPath).includes(sha256(before));
    const glb = new WebGlb(read(`${name}.glb`), master, format);

    // By path from the package's folder.
    const contents = new Map([[`${name}.glb`, await glb.encode(isOurs ? before : undefined, this.encodeMap)]]);
    for (const order of [...glb.shared.map((map) => ({ ...map, format })), ...loadersMaps(master)]) {
      const path = `../${sharedPath(order)}`;
      if (contents.has(path)) continue;
      const file = read(`../${SHARED_FOLDER}/${safeName(order.name)}.png`);
      contents.set(path, await this.sharedMap({ ...order, file }));
    }
    // These are numbers, which must stay exact.
    const vats = master.vats.flatMap(({ high, low, normal }) => [high, low, normal]);
    for (const path of [...vats, ...master.levels.flatMap(({ causes }) => causes || [])]) {
      if (!LEVEL_FILE.test(path)) throw new InputError(`${path} is no place for a level's map`);
      contents.set(path, read(path));
    }

    const manifest = { ...master, web: format, files: [...contents].map(([path, bytes]) => hashed(path, bytes)) };
    contents.set(`${name}.manifest`, encodeManifest(manifest));
    const files = [...contents].map(([path, bytes]) => ({ path: posix.join(name, path), contents: () => bytes }));
    const own = [...contents].filter(([path]) => !path.startsWith('../'));
    const figures = { bytes: own.reduce((sum, [, bytes]) => sum + bytes.length, 0), encoded: this.count };
    return { manifest, place: name, files, ledger: () => ledger, notices: this.notices, figures };
  }

  async prepareScene({ manifest }: FoundScene): Promise<SceneDelivery> {
    return webScene(manifest, this.format);
  }
}
