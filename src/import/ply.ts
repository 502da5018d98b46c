// three's PLYLoader drops faces of five or more corners, and reads a cut-off text file as a smaller mesh.

import type { SourceFiles } from './files.js';
import { SCAN_DEGREES } from './normals.js';
import { Scanner } from './scanner.js';
import { completeNormals } from './smoothing-groups.js';
import { addRange, nodeOf, type Ranges, readNearOrigin, type Soup } from './soup.js';
import { checkDrawCount, checkTriangleCount, materialOf, type Source } from './source.js';
import { loadTextures, textureFinder } from './textures.js';

interface NumberType {
  readonly bytes: number;
  /** What a colour channel of this type is at its brightest. */
  readonly white: number;
  read(view: DataView, at: number, littleEndian: boolean): number;
}

const NUMBER_TYPES: [names: string[], type: NumberType][] = [
  [['char', 'int8'], { bytes: 1, white: 255, read: (view, at) => view.getInt8(at) }],
  [['uchar', 'uint8'], { bytes: 1, white: 255, read: (view, at) => view.getUint8(at) }],
  [['short', 'int16'], { bytes: 2, white: 255, read: (view, at, little) => view.getInt16(at, little) }],
  [['ushort', 'uint16'], { bytes: 2, white: 65535, read: (view, at, little) => view.getUint16(at, little) }],
  [['int', 'int32'], { bytes: 4, white: 255, read: (view, at, little) => view.getInt32(at, little) }],
  [['uint', 'uint32'], { bytes: 4, white: 255, read: (view, at, little) => view.getUint32(at, little) }],
  [['float', 'float32'], { bytes: 4, white: 1, read: (view, at, little) => view.getFloat32(at, little) }],
  [['double', 'float64'], { bytes: 8, white: 1, read: (view, at, little) => view.getFloat64(at, little) }],
];

interface Property {
  readonly name: string;
  readonly type: NumberType;
  /** Set on a list. */
  readonly countType?: NumberType;
  /** Those of the record last read are the first `length`. */
  readonly values: number[];
  length: number;
}

interface Element {
  readonly name: string;
  readonly count: number;
  readonly properties: Property[];
}

type NextNumber = (type: NumberType) => number;

export async function readPly(bytes: Uint8Array, files: SourceFiles): Promise<Source> {
  const text = new Scanner(bytes);
  const { format, elements, textureNames } = readHeader(text);
  for (const { name, count } of elements)
    checkTriangleCount(name === 'face' ? count : name === 'vertex' ? count / 3 : 0);
  if (format !== 'ascii' && text.bytes.length !== bytes.length)
    throw new Error('it is binary, but has been saved as text; export it again');
  const headerEnd = text.at;
  const { soup, rangesOfTexture } = readNearOrigin((empty) => {
    text.at = headerEnd;
    const next =
      format === 'ascii' ? textNumbers(text) : binaryNumbers(bytes, headerEnd, format === 'binary_little_endian');
    const body = new PlyBody(next, textureNames.length, empty);
    for (const element of elements) body.read(element);
    return body;
  });
  checkDrawCount(rangesOfTexture.size);
  const findTexture = textureFinder(files);
  const maps = await loadTextures(
    textureNames.filter(Boolean).map((name) => findTexture(name)),
    files,
  );
  const hasMaterials = maps.size > 0 || soup.hasAlpha;
  if (hasMaterials && soup.normals.isUsed) completeNormals(soup, new Map([[1, [0, soup.triangleCount]]]));
  const primitives = [...rangesOfTexture]
    .sort(([a], [b]) => a - b)
    .map(([texture, ranges]) => {
      const file = textureNames[texture] ?? '';
      const colorMap = file ? maps.get(findTexture(file)) : undefined;
      const material = materialOf({
        name: file.replace(/\.\w+$/, '') || undefined,
        colorMap,
        ...((colorMap || soup.hasColours) && { color: [1, 1, 1] }),
        ...(soup.hasAlpha && { alphaMode: 'BLEND' }),
      });
      return soup.primitive(material, ranges, hasMaterials);
    });
  return { nodes: [nodeOf(primitives)], hasMaterials, origin: soup.origin, smoothDegrees: SCAN_DEGREES };
}

function readHeader(text: Scanner) {
  if (!text.hasWord() || !text.takeWord('ply')) throw new Error('it does not begin with "ply"');
  const typeOf = (name: string): NumberType =>
    NUMBER_TYPES.find(([names]) => names.includes(name))?.[1] ?? text.fail(`"${name}" is not a PLY type`);
  const elements: Element[] = [];
  const textureNames: string[] = [];
  let format = '';
  for (;;) {
    if (!text.hasWord()) throw new Error('it is cut off: its header has no "end_header"');
    const [keyword, ...words] = text.restOfLine().split(/\s+/);
    if (keyword === 'end_header') break;
    if (keyword === 'format') format = words[0];
    else if (keyword === 'comment' && words[0] === 'TextureFile') textureNames.push(words.slice(1).join(' '));
    else if (keyword === 'element') {
      if (!/^\d+$/.test(words[1])) text.fail(`the element ${words[0]} has no count`);
      elements.push({ name: words[0], count: Number(words[1]), properties: [] });
    } else if (keyword === 'property') {
      const countType = words[0] === 'list' ? typeOf(words[1]) : undefined;
      const [type, name] = words.slice(countType ? 2 : 0);
      elements.at(-1)?.properties.push({ name, type: typeOf(type), countType, values: [], length: 1 });
    }
  }
  if (!/^(ascii|binary_(little|big)_endian)$/.test(format)) throw new Error(`"${format}" is not a PLY format`);
  return { format, elements, textureNames };
}

function textNumbers(text: Scanner): NextNumber {
  return () => {
    text.hasWord();
    return text.number();
  };
}

function binaryNumbers(bytes: Uint8Array, headerEnd: number, littleEndian: boolean): NextNumber {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = headerEnd + (bytes[headerEnd] === 13 && bytes[headerEnd + 1] === 10 ? 2 : 1);
  return (type) => {
    at += type.bytes;
    if (at > bytes.length) throw new Error('it is cut off: it holds less than its header lists');
    return type.read(view, at - type.bytes, littleEndian);
  };
}

const find = ({ properties }: Element, ...names: string[]): Property | undefined =>
  properties.find(({ name }) => names.includes(name));

class PlyBody {
  readonly rangesOfTexture = new Map<number, Ranges>();
  /** Whether each vertex has the entry after its own number in the soup's coordinates, and in its normals. */
  private hasUvs = false;
  private hasNormals = false;
  private vertexCount = 0;

  constructor(
    private readonly next: NextNumber,
    private readonly textureCount: number,
    readonly soup: Soup,
  ) {}

  read(element: Element): void {
    const { next } = this;
    const use = this.userOf(element);
    for (let record = 0; record < element.count && element.properties.length > 0; record++) {
      for (const property of element.properties) {
        if (property.countType) property.length = next(property.countType);
        for (let k = 0; k < property.length; k++) property.values[k] = next(property.type);
      }
      use?.(record);
    }
  }

  private userOf(element: Element): ((record: number) => void) | undefined {
    if (element.name === 'vertex') return this.vertexUser(element);
    return element.name === 'face' || element.name === 'tristrips' ? this.faceUser(element) : undefined;
  }

  private vertexUser(element: Element): () => void {
    const [x, y, z] = ['x', 'y', 'z'].map((name) => find(element, name)?.values);
    if (!x || !y || !z) throw new Error('its vertices have no x, y and z');
    const [u, v] = [find(element, 's', 'u', 'texture_u'), find(element, 't', 'v', 'texture_v')];
    const [nx, ny, nz] = ['nx', 'ny', 'nz'].map((name) => find(element, name)?.values);
    const paint = this.painter(element);
    const { soup, textureCount } = this;
    // Bare geometry is smoothed again, so it has no use for normals.
    const mayBeKept = textureCount > 0 || find(element, 'alpha', 'diffuse_alpha', 'a');
    return () => {
      const vertex = soup.addVertex(x[0], y[0], z[0]);
      this.vertexCount++;
      paint?.(vertex);
      if (u && v && textureCount > 0) this.hasUvs = soup.uvs.add(u.values[0], 1 - v.values[0]) > 0;
      if (nx && ny && nz && mayBeKept) this.hasNormals = soup.normals.add(nx[0], ny[0], nz[0]) > 0;
    };
  }

  private faceUser(element: Element): (record: number) => void {
    const { soup, vertexCount, textureCount, hasUvs, hasNormals } = this;
    const corners = find(element, 'vertex_indices', 'vertex_index');
    const [ownUvs, texture] = [textureCount > 0 && find(element, 'texcoord'), find(element, 'texnumber')];
    const paint = this.painter(element);
    const addCorner = (values: number[], k: number, record: number): void => {
      const listed = values[k];
      if (!(Number.isInteger(listed) && listed >= 0 && listed < vertexCount)) {
        throw new Error(`face ${record + 1} uses vertex ${listed}, of ${vertexCount}`);
      }
      const vertex = paint ? soup.copyVertex(listed) : listed;
      paint?.(vertex);
      const uv = ownUvs ? soup.uvs.add(ownUvs.values[k * 2], 1 - ownUvs.values[k * 2 + 1]) : hasUvs ? listed + 1 : 0;
      soup.addCorner(vertex, uv, hasNormals ? listed + 1 : 0);
    };
    const addPolygon = ({ values, length }: Property, record: number): void => {
      for (let k = 0; k < length; k++) addCorner(values, k, record);
      soup.endFace();
    };
    // -1 starts a new strip, and a triangle that repeats a vertex only joins two.
    const addStrips = ({ values, length }: Property, record: number): void => {
      for (let k = 0, first = 0; k < length; k++) {
        if (values[k] === -1) first = k + 1;
        if (k < first + 2 || values[k] === values[k - 1] || values[k] === values[k - 2]) continue;
        if (values[k - 1] === values[k - 2]) continue;
        const odd = (k - first) & 1;
        addCorner(values, k - 2 + odd, record);
        addCorner(values, k - 1 - odd, record);
        addCorner(values, k, record);
        soup.endFace();
      }
    };
    const add = element.name === 'tristrips' ? addStrips : addPolygon;
    return (record) => {
      if (!corners) throw new Error('its faces have no vertex_indices');
      const start = soup.triangleCount;
      add(corners, record);
      const given = texture?.values[0] ?? 0;
      addRange(this.rangesOfTexture, given > 0 && given < textureCount ? given : 0, start, soup.triangleCount);
    };
  }

  private painter(element: Element): ((vertex: number) => void) | undefined {
    const [red, green, blue, alpha] = ['red', 'green', 'blue', 'alpha'].map((name) =>
      find(element, name, `diffuse_${name}`, name[0]),
    );
    if (!red || !green || !blue) return undefined;
    const { white } = red.type;
    return (vertex) => {
      const opacity = alpha ? alpha.values[0] / alpha.type.white : 1;
      this.soup.setColour(vertex, red.values[0] / white, green.values[0] / white, blue.values[0] / white, opacity);
    };
  }
}
