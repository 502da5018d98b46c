// three's STLLoader reads a cut-off text file, or one with decimal commas, as a different mesh and says nothing.
import { asUtf8, decodeText } from '../io/text.js';
import { ORIGIN } from '../model/model.js';
import { Scanner } from './scanner.js';
import { SharedVertices } from './shared-vertices.js';
import { nodeOf, readNearOrigin, Soup } from './soup.js';
import { checkTriangleCount, plainMaterial, type Source } from './source.js';

const HEADER_BYTES = 84;
const FACET_BYTES = 50;

export function readStl(bytes: Uint8Array): Source {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { soup, welded } = isBinary(buffer)
    ? readBinary(buffer)
    : readNearOrigin((empty) => readText(new Scanner(bytes), empty));
  const primitive = soup.primitive(plainMaterial(undefined, soup.hasColours));
  return { nodes: [nodeOf([primitive])], hasMaterials: false, origin: soup.origin, welded };
}

interface Facets {
  readonly soup: Soup;
  readonly welded: number;
}

/** A binary header may begin with `solid` too. But its facet count ends in a byte that text never has. */
function isBinary(buffer: Buffer): boolean {
  const head = asUtf8(buffer.subarray(0, 512));
  return head[HEADER_BYTES - 1] < 9 || !/^\s*(solid|facet)/i.test(decodeText(head));
}

function readBinary(buffer: Buffer): Facets {
  if (buffer.length < HEADER_BYTES) throw new Error('it is cut off, or is not an STL file');
  const view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
  const count = view.getUint32(HEADER_BYTES - 4, true);
  const held = Math.floor((buffer.length - HEADER_BYTES) / FACET_BYTES);
  if (held < count) throw new Error(`it is cut off, or is not an STL file: it holds ${held} of ${count} triangles`);
  checkTriangleCount(count);
  // Materialise's convention: a colour in the header, and 5 bits a channel on each facet whose top bit is clear.
  const colourAt = buffer.subarray(0, HEADER_BYTES - 7).indexOf('COLOR=');
  const soup = new Soup(ORIGIN, count);
  const shared = new SharedVertices(soup);
  for (let facet = 0; facet < count; facet++) {
    const start = HEADER_BYTES + facet * FACET_BYTES;
    const own = view.getUint16(start + 48, true);
    for (let at = start + 12; at < start + 48; at += 12) {
      const x = view.getFloat32(at, true);
      const y = view.getFloat32(at + 4, true);
      const z = view.getFloat32(at + 8, true);
      const vertex = colourAt < 0 ? shared.add(x, y, z) : soup.addVertex(x, y, z);
      soup.addCorner(vertex);
      if (colourAt < 0) continue;
      if (own < 0x8000) soup.setColour(vertex, (own & 31) / 31, ((own >> 5) & 31) / 31, (own >> 10) / 31);
      else soup.setColour(vertex, buffer[colourAt + 6] / 255, buffer[colourAt + 7] / 255, buffer[colourAt + 8] / 255);
    }
    soup.endFace();
  }
  soup.decodeColours();
  return { soup, welded: shared.repeats };
}

function readText(text: Scanner, soup: Soup): Facets {
  const shared = new SharedVertices(soup);
  let ended = false;
  let corners = 0;
  while (text.hasWord()) {
    if (text.takeWord('vertex')) {
      soup.addCorner(shared.add(text.number(), text.number(), text.number()));
      corners++;
      ended = false;
    } else if (text.takeWord('endloop')) {
      if (corners < 3) text.fail('a facet has fewer than three vertices');
      soup.endFace();
      corners = 0;
    } else if (text.takeWord('endsolid')) {
      ended = corners === 0;
      text.skipLine();
    } else if (text.takeWord('solid')) {
      ended = false;
      text.skipLine();
    } else text.skipWord();
  }
  if (!ended) throw new Error('it is cut off: it does not end with "endsolid"');
  return { soup, welded: shared.repeats };
}
