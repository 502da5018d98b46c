import { basename, dirname, resolve } from 'node:path';
import { clamp } from '../../geometry/scalar.js';
import type { SourceFiles } from './files.js';
import { plainMaterial, type SourceMaterial, type SourceTexture } from './source.js';

/** A map's `-s` and `-o`, for U and V. */
export interface Placement {
  readonly scale: readonly number[];
  readonly offset: readonly number[];
}

interface Definition {
  readonly folder: string;
  /** From a lower-case keyword to the rest of its line. */
  readonly statements: Map<string, string>;
}

const MAP_OPTION = /^-(\w+)((?:\s+(?:[-+]?[\d.,]+|on|off|[rgbmlz])(?=\s))*)\s+/;

/** The materials in `wanted` that the libraries define. */
export async function loadMaterials(libraries: readonly string[], wanted: readonly string[], files: SourceFiles) {
  const definitions = new Map<string, Definition>();
  const allFound = libraries.map((line) => readLibraries(line, definitions, files)).every(Boolean);
  const materials = new Map<string, { material: SourceMaterial; placement: Placement }>();
  for (const name of wanted) {
    const definition = definitions.get(name);
    if (definition) materials.set(name, await buildMaterial(name, definition, files));
    else if (name && libraries.length > 0 && allFound) files.warnings.add(`the material ${name} is in no .mtl file`);
  }
  return materials;
}

/** One line may name several libraries, and a name may have spaces in it. */
function readLibraries(line: string, definitions: Map<string, Definition>, files: SourceFiles): boolean {
  let allFound = true;
  for (const name of line.replaceAll('"', '').split(/(?<=\.mtl)\s+/i)) {
    const bytes = files.readNamed(name);
    if (!bytes) files.warnings.add(`the material library ${name} is missing`);
    allFound &&= Boolean(bytes);
    const named = resolve(dirname(files.meshPath), name.replaceAll('\\', '/'));
    const folder = dirname(files.paths.has(resolve(dirname(files.meshPath), basename(named))) ? files.meshPath : named);
    let statements = new Map<string, string>();
    for (const [, keyword, rest] of new TextDecoder().decode(bytes).matchAll(/^[ \t]*(\w+)[ \t]+(.*)$/gm)) {
      if (keyword.toLowerCase() === 'newmtl') {
        statements = new Map();
        definitions.set(rest.trim(), { folder, statements });
      } else statements.set(keyword.toLowerCase(), rest.trim());
    }
  }
  return allFound;
}

const numbersIn = (text = ''): number[] =>
  (text.split('#')[0].match(/\S+/g) ?? []).map((word) => Number(word.replace(',', '.'))).filter(Number.isFinite);

function parseMap(statement = ''): { file: string; options: Map<string, number[]> } {
  const options = new Map<string, number[]>();
  let file = statement;
  for (let option = MAP_OPTION.exec(file); option; option = MAP_OPTION.exec(file)) {
    options.set(option[1], numbersIn(option[2]));
    file = file.slice(option[0].length);
  }
  return { file: file.replaceAll('"', ''), options };
}

async function buildMaterial(name: string, { folder, statements }: Definition, files: SourceFiles) {
  const mapOf = (...keywords: string[]) => parseMap(keywords.map((keyword) => statements.get(keyword)).find(Boolean));
  const load = async ({ file }: { file: string }) => (file ? files.loadTexture(file, folder) : undefined);
  const scalar = (keyword: string): number | undefined => numbersIn(statements.get(keyword))[0];
  const colour = (keyword: string, fallback: number): [number, number, number] => {
    const [red = fallback, green = red, blue = red] = numbersIn(statements.get(keyword));
    return [red, green, blue];
  };
  const [base, bump] = [mapOf('map_kd'), mapOf('norm', 'map_bump', 'bump')];
  const baseColorMap = await load(base);
  const emissionMap = await load(mapOf('map_ke'));
  const roughnessMap = await load(mapOf('map_pr'));
  const metalMap = await load(mapOf('map_pm'));
  let normalMap = await load(bump);
  if (normalMap && isGrey(normalMap)) {
    files.warnings.add(`the bump map ${bump.file} holds heights, not normals, and is left out`);
    normalMap = undefined;
  }
  const plain = plainMaterial(name);
  const shininess = scalar('ns');
  const roughness =
    scalar('pr') ?? (shininess === undefined ? plain.roughness : 1 - Math.sqrt(clamp(shininess / 1000)));
  // A map replaces its colour: exporters write anything there, black included.
  const material: SourceMaterial = {
    name,
    baseColor: baseColorMap ? [1, 1, 1, 1] : [...colour('kd', plain.baseColor[0]), 1],
    roughness: roughnessMap ? 1 : clamp(roughness),
    metal: metalMap ? 1 : clamp(scalar('pm') ?? 0),
    emission: emissionMap ? [1, 1, 1] : colour('ke', 0),
    normalScale: bump.options.get('bm')?.[0] ?? 1,
    baseColorMap,
    normalMap,
    roughnessMetalMap: combineMaps(roughnessMap, metalMap),
    emissionMap,
  };
  const { options } = base.file ? base : bump;
  const [scaleU = 1, scaleV = 1] = options.get('s') ?? [];
  const [offsetU = 0, offsetV = 0] = options.get('o') ?? [];
  return { material, placement: { scale: [scaleU, scaleV], offset: [offsetU, offsetV] } };
}

const isGrey = ({ pixels }: SourceTexture): boolean =>
  pixels.every((value, at) => at % 4 !== 0 || Math.abs(value - pixels[at + 2]) < 8);

/** Two grey maps as the green and blue of one. An absent one is white, so that its factor holds. */
function combineMaps(roughness?: SourceTexture, metal?: SourceTexture): SourceTexture | undefined {
  const largest = (roughness?.width ?? 0) >= (metal?.width ?? 0) ? roughness : metal;
  if (!largest) return undefined;
  const { width, height } = largest;
  const pixels = new Uint8Array(width * height * 4).fill(255);
  [roughness, metal].forEach((map, k) => {
    for (let y = 0; map && y < height; y++) {
      const row = Math.floor((y * map.height) / height) * map.width;
      for (let x = 0; x < width; x++) {
        pixels[(y * width + x) * 4 + 1 + k] = map.pixels[(row + Math.floor((x * map.width) / width)) * 4];
      }
    }
  });
  return { width, height, pixels };
}
