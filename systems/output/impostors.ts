// What the manifest says of each impostor.
import type { Manifest } from '../../src/formats/manifest.js';
import { IMPOSTOR_LAYOUT, IMPOSTOR_VERSION, sheetsOf } from '../../src/model/impostor.js';
import { LEVEL_NAMES } from '../../src/model/kinds.js';
import type { Model } from '../../src/model/model.js';

export const describeImpostors = ({ levels }: Model): Manifest['impostors'] =>
  levels.flatMap(({ impostor }, index) =>
    impostor
      ? {
          level: LEVEL_NAMES[index],
          version: IMPOSTOR_VERSION,
          views: impostor.views,
          viewSize: impostor.viewSize,
          size: impostor.baseColor.width,
          maps: sheetsOf(impostor).map(({ name }) => name),
          layout: IMPOSTOR_LAYOUT,
        }
      : [],
  );
