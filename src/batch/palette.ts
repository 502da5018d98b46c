import { z } from 'zod';
import { nearestName } from '../io/nearest.js';
import { suggestion, YamlFile } from '../io/yaml.js';
import { definedColors, HEX_COLOR } from '../texture/color.js';
import { type Grade, mergeGrades } from '../texture/grade.js';
import type { Palette } from '../texture/surface.js';
import { checkCommas } from './recipe-yaml.js';
import { gradeSchema, type Settings } from './settings.js';

export interface PaletteFile {
  readonly colors: Palette;
  readonly grade?: Grade;
}

const CONTROLS = Object.keys(gradeSchema.shape);

function unknownRole(role: string, known: readonly string[]): string {
  const names = [...known, 'grade', ...CONTROLS];
  const nearest = nearestName(role, names);
  return nearest && CONTROLS.includes(nearest) && !known.includes(nearest)
    ? `no surface has this colour role; the control "${nearest}" goes under "grade:", indented`
    : `no surface has this colour role; ${suggestion(role, [...known, 'grade'])}`;
}

/** A palette file: YAML or JSON, from role to colour, with a `grade`. Load the archetypes first, so that their roles are known. */
export function parsePalette(text: string, fileName: string, known = Object.keys(definedColors())): PaletteFile {
  // YAML takes a bare #rrggbb for a comment, and a bare 001122 for a number.
  const quoted = text.replace(/(:[ \t]+)(#?[0-9a-f]{6})(?=[ \t]*(?:[,}\r\n]|[ \t]#|$))/gi, '$1"$2"');
  const file = new YamlFile(quoted, fileName);
  const all = file.parse(z.record(z.string(), z.unknown()).nullable()) ?? {};
  // A user's own role may be called "grade".
  const isRole = (name: string): boolean => name !== 'grade' || (known.includes(name) && typeof all[name] === 'string');
  const colors = Object.keys(all)
    .filter(isRole)
    .map((role) => {
      if (!known.includes(role)) throw file.errorAt([role], unknownRole(role, known));
      const hex = `#${String(all[role]).trim().replace(/^#/, '').toLowerCase()}`;
      if (!HEX_COLOR.test(hex))
        throw file.errorAt([role], `expected a colour written "#rrggbb", found ${JSON.stringify(all[role])}`);
      return [role, hex];
    });
  if ((all.grade ?? null) === null || isRole('grade')) return { colors: Object.fromEntries(colors) };
  checkCommas(file, all.grade, ['grade']);
  return { colors: Object.fromEntries(colors), grade: file.parse(z.object({ grade: gradeSchema })).grade };
}

/** `layers` run from the weakest settings to the strongest. The file's grade stands just under that of the layer which names it. */
export function gradeOf(layers: readonly { readonly data: Settings }[], file?: PaletteFile): Grade | undefined {
  const naming = layers.findLast(({ data }) => data.palette !== undefined);
  return mergeGrades(layers.flatMap((layer) => [layer === naming ? file?.grade : undefined, layer.data.grade]));
}
