import { clamp } from '../geometry/scalar.js';
import type { AuthoredImage, AuthoredMaterial } from '../model/authored.js';
import { toLinear } from '../texture/color.js';
import type { SourceFiles } from './files.js';
import { combineMaps, isGrey } from './grey-maps.js';
import { seeThrough } from './mtl-alpha.js';
import { type Definition, findDefinitions, type Statement } from './mtl-library.js';
import { materialOf, PLAIN } from './source.js';
import { loadTextures, textureFinder } from './textures.js';

/** A map's `-s` and `-o`, for U and V. */
export interface Placement {
  readonly scale: readonly number[];
  readonly offset: readonly number[];
}

interface MapStatement {
  readonly file: string;
  readonly options: Map<string, number[]>;
  readonly isClamped: boolean;
}

/** The keywords of each map. The first that a material has is taken. */
const MAP_KEYWORDS = {
  base: ['map_kd'],
  opacity: ['map_d'],
  emission: ['map_ke'],
  roughness: ['map_pr'],
  metal: ['map_pm'],
  bump: ['norm', 'map_bump', 'bump'],
};
const NUMBER = String.raw`[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?`;
/** An option with its values. It may stand before the file's name or after it. */
const MAP_OPTION = new RegExp(
  String.raw`(?:^|\s)-(?:(?:blendu|blendv|cc|clamp|imfchan|type|colorspace)\s+\w+|(bm|boost|mm|o|s|t|texres)((?:\s+${NUMBER}(?=\s|$)){1,3}))(?=\s|$)`,
  'gi',
);
const XYZ_TO_RGB = [
  [3.2406, -1.5372, -0.4986],
  [-0.9689, 1.8758, 0.0415],
  [0.0557, -0.204, 1.057],
];
const CLAMPED = { wrapS: 33071, wrapT: 33071 } as const;
const NOT_FINITE = /^[+-]?(nan|inf|1[.,]#)/i;

/** The materials in `wanted` that the libraries define. */
export async function loadMaterials(libraries: readonly string[], wanted: readonly string[], files: SourceFiles) {
  const definitions = findDefinitions(libraries, wanted, files);
  const findTexture = textureFinder(files);
  const packed = [...definitions.values()].flatMap((definition) =>
    Object.values(MAP_KEYWORDS).flatMap((keywords) => {
      const { file } = mapOf(definition, keywords);
      return file ? [findTexture(file, definition.folder)] : [];
    }),
  );
  const maps = await loadTextures(packed, files);
  const materials = new Map<string, { material: AuthoredMaterial; placement: Placement }>();
  for (const [name, definition] of definitions) {
    // A look that will be replaced needs no map decoded.
    const load = ({ file }: MapStatement) =>
      file && !files.options.repainted ? maps.get(findTexture(file, definition.folder)) : undefined;
    materials.set(name, buildMaterial(name, definition, load, files.warnings));
  }
  return materials;
}

const toNumber = (word: string): number => Number(word.replace(/,$/, '').replace(',', '.'));

/** None where an exporter wrote one that is not finite, as some do for a value that was never set. */
function numbersIn(statement?: Statement): number[] {
  if (!statement || NOT_FINITE.test(statement.text)) return [];
  return (statement.text.split('#')[0].match(/\S+/g) ?? []).map((word) => {
    if (Number.isFinite(toNumber(word))) return toNumber(word);
    throw new Error(`${statement.place}: ${JSON.stringify(word.slice(0, 40))} is not a number`);
  });
}

function mapOf({ statements }: Definition, keywords: readonly string[]): MapStatement {
  const text = keywords.map((keyword) => statements.get(keyword)?.text).find(Boolean) ?? '';
  // A name may hold a # too, but not after its ending.
  const bare = text.replace(/(?<=\.\w+"?|\s[\d.,]+)\s+#(?:\s.*|[^.]*)$/, '');
  const options = new Map<string, number[]>();
  for (const [, option, values] of bare.matchAll(MAP_OPTION))
    if (option) options.set(option.toLowerCase(), values.trim().split(/\s+/).map(toNumber));
  const file = bare.replace(MAP_OPTION, '').replaceAll('"', '').trim();
  return { file, options, isClamped: /(^|\s)-clamp\s+on(\s|$)/i.test(bare) };
}

/** A reflectivity is linear, in RGB or CIE XYZ. Values well over 1 are none, but a picker's sRGB from 0 to 255. */
function reflectivity(statement?: Statement): number[] {
  if (statement && /^xyz\s/i.test(statement.text)) {
    const [x = 0, y = x, z = x] = numbersIn({ ...statement, text: statement.text.slice(3) });
    return XYZ_TO_RGB.map((row) => clamp(row[0] * x + row[1] * y + row[2] * z));
  }
  const values = numbersIn(statement);
  return values.some((value) => value > 2) ? values.map((value) => toLinear(clamp(value / 255))) : values;
}

/** `d`, or else the opposite of `Tr`. Exporters differ on which end is clear, but none means to draw nothing. */
function dissolveOf({ statements }: Definition): number {
  const [given, clear] = ['d', 'tr'].map((keyword) =>
    toNumber(
      statements
        .get(keyword)
        ?.text.replace(/^-halo\s+/i, '')
        .split(/[\s#]/)[0] ?? 'none',
    ),
  );
  return clamp(Number.isFinite(given) ? given : 1 - clear) || 1;
}

function buildMaterial(
  name: string,
  definition: Definition,
  load: (map: MapStatement) => AuthoredImage | undefined,
  warnings: Set<string>,
) {
  const numbers = (keyword: string): number[] => numbersIn(definition.statements.get(keyword));
  const scalar = (keyword: string): number | undefined => numbers(keyword)[0];
  const colour = (values: number[], fallback: number): [number, number, number] => {
    const [red = fallback, green = red, blue = red] = values;
    return [red, green, blue];
  };
  const [base, bump] = [mapOf(definition, MAP_KEYWORDS.base), mapOf(definition, MAP_KEYWORDS.bump)];
  const opacity = mapOf(definition, MAP_KEYWORDS.opacity);
  const { options, isClamped } = [base, opacity].find(({ file }) => file) ?? bump;
  const dissolve = dissolveOf(definition);
  const baseColorMap = load(base);
  const emissionMap = load(mapOf(definition, MAP_KEYWORDS.emission));
  const roughnessMap = load(mapOf(definition, MAP_KEYWORDS.roughness));
  const metalMap = load(mapOf(definition, MAP_KEYWORDS.metal));
  let normalMap = load(bump);
  if (normalMap && isGrey(normalMap)) {
    warnings.add(`the bump map ${bump.file} holds heights, not normals, and is left out`);
    normalMap = undefined;
  }
  const shininess = scalar('ns');
  const roughness =
    scalar('pr') ?? (shininess === undefined ? PLAIN.roughness : 1 - Math.sqrt(clamp(shininess / 1000)));
  // A map replaces its colour: exporters write anything there, black included.
  const material = materialOf({
    name,
    color: [...colour(baseColorMap ? [1] : reflectivity(definition.statements.get('kd')), PLAIN.grey), dissolve],
    roughness: roughnessMap ? 1 : clamp(roughness),
    metal: metalMap ? 1 : clamp(scalar('pm') ?? 0),
    emission: emissionMap ? [1, 1, 1] : colour(numbers('ke'), 0),
    normalScale: bump.options.get('bm')?.[0] ?? 1,
    ...seeThrough(dissolve, baseColorMap, load(opacity)),
    ...(isClamped && { sampler: CLAMPED }),
    normalMap,
    roughnessMetalMap: combineMaps(roughnessMap, metalMap),
    emissionMap,
  });
  const [scaleU = 1, scaleV = 1] = options.get('s') ?? [];
  const [offsetU = 0, offsetV = 0] = options.get('o') ?? [];
  return { material, placement: { scale: [scaleU, scaleV], offset: [offsetU, offsetV] } };
}
