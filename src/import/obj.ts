// three's OBJLoader fans concave faces, and cuts a number with a decimal comma to its whole part.
import type { PartNode, Primitive } from '../model/model.js';
import { UniqueNames } from '../model/names.js';
import { colliderKindOf, rankOf } from './conventions.js';
import type { SourceFiles } from './files.js';
import { loadMaterials, type Placement } from './mtl.js';
import { SCAN_DEGREES } from './normals.js';
import { Scanner } from './scanner.js';
import { completeNormals, FLAT } from './smoothing-groups.js';
import { addRange, nodeOf, type Ranges, readNearOrigin, type Soup } from './soup.js';
import { checkDrawCount, MAX_DRAWS, plainMaterial, type Source } from './source.js';

/** An object or a group. */
interface Owner {
  readonly name: string;
  /** Its name makes it a collider or a lower level. */
  readonly hasRole: boolean;
}

/** Triangles that the same statements govern. */
interface Run {
  readonly start: number;
  end: number;
  readonly owner?: Owner;
  readonly material: string;
  /** Unset until the first `s`. */
  readonly smoothing?: number;
}

/** The triangles of each node, by material. */
type Pieces = Map<Owner | undefined, Map<string, Ranges>>;

export async function readObj(bytes: Uint8Array, files: SourceFiles): Promise<Source> {
  const { soup, runs, libraries } = readNearOrigin((empty) => new ObjReader(new Scanner(bytes), empty).read());
  const names = [...new Set(runs.map(({ material }) => material))];
  const defined = await loadMaterials(libraries, names, files);
  const hasMaterials = defined.size > 0;
  const materials = new Map(
    names.map((name) => [name, defined.get(name) ?? { material: plainMaterial(name || undefined, soup.hasColours) }]),
  );
  if (hasMaterials && (soup.normals.isUsed || runs.some(({ smoothing }) => smoothing))) {
    const groups = new Map<number, Ranges>();
    for (const { smoothing = FLAT, start, end } of runs) addRange(groups, smoothing, start, end);
    completeNormals(soup, groups);
  }
  let pieces = piecesOf(runs, hasMaterials);
  if (drawCountOf(pieces) > MAX_DRAWS) {
    files.leftOut.add('the names of its objects');
    pieces = piecesOf(runs, false);
  }
  checkDrawCount(drawCountOf(pieces));
  const taken = new UniqueNames();
  const nodes = [...pieces].map(([owner, byMaterial]): PartNode => {
    const primitives = [...byMaterial].flatMap(([name, ranges]) => {
      const own = materials.get(name);
      return own ? placeMaps(soup.primitive(own.material, ranges, hasMaterials), defined.get(name)?.placement) : [];
    });
    const [name, title] = [taken.take(owner?.name ?? 'mesh'), owner?.name ?? ''];
    return { ...nodeOf(primitives, name), ...(title !== name && { title }) };
  });
  const isScan =
    [...defined.values()].some(({ material }) => material.textures.length) &&
    runs.every(({ smoothing }) => smoothing === undefined);
  return { nodes, hasMaterials, origin: soup.origin, ...(isScan && { smoothDegrees: SCAN_DEGREES }) };
}

function piecesOf(runs: readonly Run[], keepsObjects: boolean): Pieces {
  const pieces: Pieces = new Map();
  for (const { owner, material, start, end } of runs) {
    const key = keepsObjects || owner?.hasRole ? owner : undefined;
    const byMaterial = pieces.get(key) ?? new Map();
    pieces.set(key, byMaterial);
    addRange(byMaterial, material, start, end);
  }
  return pieces;
}

const drawCountOf = (pieces: Pieces): number => [...pieces.values()].reduce((sum, { size }) => sum + size, 0);

/** Applies a material's scale and offset in place, and turns V to run downward. */
function placeMaps(primitive: Primitive, { scale, offset }: Placement = { scale: [1, 1], offset: [0, 0] }): Primitive {
  const { uv0 } = primitive;
  for (let at = 0; at < uv0.length; at += 2) {
    uv0[at] = uv0[at] * scale[0] + offset[0];
    uv0[at + 1] = 1 - (uv0[at + 1] * scale[1] + offset[1]);
  }
  return primitive;
}

function ownerOf(name: string): Owner | undefined {
  const node = nodeOf([], name);
  return name ? { name, hasRole: colliderKindOf(node) !== undefined || rankOf(node) > 0 } : undefined;
}

/** The entry that a face names, counting back if it is negative. 0 where there is none. */
function entryOf(written: number, count: number): number {
  const entry = written < 0 ? count + 1 + written : written;
  return entry > 0 && entry <= count ? entry : 0;
}

class ObjReader {
  readonly libraries: string[] = [];
  readonly runs: Run[] = [];
  /** Unset once a statement has ended it. */
  private run: Run | undefined;
  private object: Owner | undefined;
  private group: Owner | undefined;
  private readonly groups = new Map<string, Owner | undefined>();
  private material = '';
  private smoothing: number | undefined;

  constructor(
    private readonly text: Scanner,
    readonly soup: Soup,
  ) {}

  read(): this {
    const { text, soup } = this;
    for (; text.hasWord(); text.skipLine()) {
      if (text.takeWord('v')) this.readVertex();
      else if (text.takeWord('f')) this.readFace();
      else if (text.takeWord('vt')) soup.uvs.add(text.number(), text.hasWordOnLine() ? text.number() : 0);
      else if (text.takeWord('vn')) soup.normals.add(text.numberOrNaN(), text.numberOrNaN(), text.numberOrNaN());
      else this.readState();
    }
    return this;
  }

  private readState(): void {
    const { text } = this;
    if (text.takeWord('mtllib')) this.libraries.push(text.restOfLine());
    else if (text.takeWord('o')) [this.object, this.group] = [ownerOf(text.restOfLine()), undefined];
    else if (text.takeWord('g')) this.startGroups(text.restOfLine());
    else if (text.takeWord('usemtl')) this.material = text.restOfLine();
    else if (text.takeWord('s')) {
      const word = text.restOfLine();
      this.smoothing = /^on\b/i.test(word) ? 1 : Math.abs(Number.parseInt(word, 10)) || FLAT;
    } else return;
    this.run = undefined;
  }

  /** A face may be in several groups, and a group may be taken up again later. */
  private startGroups(line: string): void {
    const name = line.split(/\s+/).find((word) => ownerOf(word)?.hasRole) ?? line;
    if (!this.groups.has(name)) this.groups.set(name, ownerOf(name));
    this.group = this.groups.get(name);
  }

  private readVertex(): void {
    const { text, soup } = this;
    const vertex = soup.addVertex(text.number(), text.number(), text.number());
    if (!text.hasWordOnLine()) return;
    // One more number is a weight, which only curves use. Three are a colour.
    const red = text.number();
    if (text.hasWordOnLine()) soup.setColour(vertex, red, text.number(), text.number());
  }

  private readFace(): void {
    const { text, soup } = this;
    let corners = 0;
    for (; text.hasWordOnLine(); corners++) {
      const written = text.index();
      const vertex = entryOf(written, soup.vertexCount) - 1;
      if (vertex < 0) text.fail(`a face uses vertex ${written}, of ${soup.vertexCount}`);
      const uv = text.takeSlash() && text.hasField() ? entryOf(text.index(), soup.uvs.count) : 0;
      const normal = text.takeSlash() && text.hasField() ? entryOf(text.index(), soup.normals.count) : 0;
      soup.addCorner(vertex, uv, normal);
      text.skipWord();
    }
    if (corners < 3 && text.isAtEnd()) text.fail('the file is cut off, in the middle of a face');
    const start = soup.triangleCount;
    soup.endFace();
    if (soup.triangleCount === start) return;
    this.run ??= this.startRun(start);
    this.run.end = soup.triangleCount;
  }

  /** As in Blender, groups do not divide an object. Files from Maya and 3ds Max have nothing but groups. */
  private startRun(start: number): Run {
    const { object, group, material, smoothing } = this;
    const owner = group?.hasRole && !object?.hasRole ? group : (object ?? group);
    const run = { start, end: start, owner, material, smoothing };
    this.runs.push(run);
    return run;
  }
}
