// three's OBJLoader fans concave faces, and cuts a number with a decimal comma to its whole part.
import type { AuthoredMaterial } from '../model/authored.js';
import type { Primitive } from '../model/model.js';
import type { SourceFiles } from './files.js';
import { loadMaterials, type Placement } from './mtl.js';
import { Scanner } from './scanner.js';
import { nodeOf, Soup } from './soup.js';
import { plainMaterial, type Source } from './source.js';

export async function readObj(bytes: Uint8Array, files: SourceFiles): Promise<Source> {
  const reader = new ObjReader(new Scanner(bytes));
  reader.read();
  const { soup, runs } = reader;
  soup.decodeColours();
  const names = [...reader.materials.keys()];
  const defined = await loadMaterials(reader.libraries, names, files);
  const materials = names.map(
    (name) => defined.get(name)?.material ?? plainMaterial(name || undefined, soup.hasColours),
  );
  const placements = new Map(names.map((name, at) => [materials[at], defined.get(name)?.placement]));
  const owners = new Array<string | undefined>(soup.triangleCount);
  runs.forEach(({ collider, start }, at) => void owners.fill(collider, start, runs[at + 1]?.start));
  const nodes = [...new Set(owners)].map((owner) => {
    const primitives = soup.toPrimitives(materials, (triangle) => owners[triangle] === owner);
    return nodeOf(
      primitives.map((primitive) => placeMaps(primitive, placements.get(primitive.material as AuthoredMaterial))),
      owner,
    );
  });
  return { nodes, hasMaterials: defined.size > 0 };
}

/** Applies a material's scale and offset, and turns V to run downward. */
function placeMaps(primitive: Primitive, { scale, offset }: Placement = { scale: [1, 1], offset: [0, 0] }): Primitive {
  const placed = (value: number, k: number): number => value * scale[k] + offset[k];
  return { ...primitive, uv0: primitive.uv0.map((value, at) => (at & 1 ? 1 - placed(value, 1) : placed(value, 0))) };
}

const isCollider = (name: string): boolean => name.startsWith('COL_');

class ObjReader {
  readonly soup = new Soup();
  /** From name to number, in order of first use. */
  readonly materials = new Map<string, number>();
  readonly libraries: string[] = [];
  /** The first triangle after each `o` and `g`, and what tells the collider that it belongs to from others. */
  readonly runs: { collider: string | undefined; start: number }[] = [];
  private objectCollider: string | undefined;
  private readonly uvs: number[] = [];
  private materialName = '';
  private material: number | undefined;

  constructor(private readonly text: Scanner) {}

  read(): void {
    const { text } = this;
    for (; text.hasWord(); text.skipLine()) {
      if (text.takeWord('v')) this.readVertex();
      else if (text.takeWord('f')) this.readFace();
      else if (text.takeWord('vt')) this.uvs.push(text.number(), text.hasWordOnLine() ? text.number() : 0);
      else if (text.takeWord('mtllib')) this.libraries.push(text.restOfLine());
      else if (text.takeWord('o')) this.startObject(text.restOfLine());
      else if (text.takeWord('g')) this.startGroups(text.restOfLine().split(/\s+/));
      else if (text.takeWord('usemtl')) {
        this.materialName = text.restOfLine();
        this.material = this.materials.get(this.materialName);
      }
    }
  }

  private startObject(name: string): void {
    this.objectCollider = isCollider(name) ? `${name} ${this.runs.length}` : undefined;
    this.startGroups([]);
  }

  /** A face may be in several groups, and a group may be taken up again later. */
  private startGroups(names: string[]): void {
    this.runs.push({ collider: this.objectCollider ?? names.find(isCollider), start: this.soup.triangleCount });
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
    const { text, soup, uvs } = this;
    let corners = 0;
    for (; text.hasWordOnLine(); corners++) {
      const written = text.index();
      const vertex = written < 0 ? soup.vertexCount + written : written - 1;
      if (vertex < 0 || vertex >= soup.vertexCount) text.fail(`a face uses vertex ${written}, of ${soup.vertexCount}`);
      const uv = text.takeSlash() && text.hasField() ? text.index() : 0;
      const at = uv < 0 ? uvs.length + uv * 2 : uv * 2 - 2;
      if (at >= 0 && at < uvs.length) soup.addCorner(vertex, uvs[at], uvs[at + 1]);
      else soup.addCorner(vertex);
      text.skipWord();
    }
    if (corners < 3 && text.isAtEnd()) text.fail('the file is cut off, in the middle of a face');
    if (this.material === undefined) {
      this.material = this.materials.size;
      this.materials.set(this.materialName, this.material);
    }
    soup.endFace(this.material);
  }
}
