import { CRISP } from '../shader/crisp.js';
import { CUTOUT } from '../shader/cutout.js';
import { DITHER } from '../shader/dither.js';
import { IMPOSTOR } from '../shader/impostor.js';
import { LAYERS } from '../shader/layers.js';
import { DETAIL, PATTERN } from '../shader/pattern.js';
import { SWAY, TISSUE } from '../shader/tissue.js';
import { WATER } from '../shader/water.js';
import { readShipped } from './files.js';

const onlyIf = (feature: string, code: string): string => `\n#ifdef ${feature}${code}#endif\n`;

/** The HLSL that both engines' hosts include. */
export const surfaceShader = (): string =>
  [
    "// What meshkiln's shaders do in every engine. Its host declares the properties, and the mk...At functions.\n",
    SWAY,
    TISSUE,
    PATTERN,
    onlyIf('MK_FADE', DITHER),
    onlyIf('MK_CUTOUT', CUTOUT),
    onlyIf('MK_DETAIL', DETAIL),
    `\n#ifdef MK_LAYERS${LAYERS}#elif defined(MK_DETAIL)${CRISP}#endif\n`,
    onlyIf('MK_IMPOSTOR', IMPOSTOR),
    `\n${readShipped('surface.hlsl')}`,
  ].join('');

/** The HLSL that both engines' surfaces and skies include in a scene. */
export const waterShader = (): string =>
  `// A scene's water, in every engine. Its host declares the _Water vectors.\n${WATER}`;
