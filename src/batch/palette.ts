import { z } from 'zod';
import { suggestion, YamlFile } from '../io/yaml.js';
import { definedColors, HEX_COLOR } from '../texture/color.js';
import type { Palette } from '../texture/surface.js';

/** A palette file: YAML or JSON, from role to colour. Load the archetypes first, so that their roles are known. */
export function parsePalette(text: string, fileName: string, known = Object.keys(definedColors())): Palette {
  // YAML takes a bare #rrggbb for a comment, and a bare 001122 for a number.
  const quoted = text.replace(/(:[ \t]+)(#?[0-9a-f]{6})(?=[ \t]*(?:[,}\r\n]|[ \t]#|$))/gi, '$1"$2"');
  const file = new YamlFile(quoted, fileName);
  const entries = Object.entries(file.parse(z.record(z.string(), z.unknown()).nullable()) ?? {}).map(
    ([role, value]) => {
      if (!known.includes(role))
        throw file.errorAt([role], `no surface has this colour role; ${suggestion(role, known)}`);
      const hex = `#${String(value).trim().replace(/^#/, '').toLowerCase()}`;
      if (!HEX_COLOR.test(hex))
        throw file.errorAt([role], `expected a colour written "#rrggbb", found ${JSON.stringify(value)}`);
      return [role, hex];
    },
  );
  return Object.fromEntries(entries);
}
