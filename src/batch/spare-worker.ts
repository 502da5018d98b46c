// What a spare thread can be asked to do.
import { encodeSmallPng, type Pixels } from '../formats/png.js';
import { type Pictures, playerProofs } from '../proof/proof.js';
import { type Saved, withSaved } from '../proof/saved.js';
import { forgetOldMaps } from '../texture/shared-map.js';

export const draw = (saved: Saved): Promise<Pictures> => withSaved(saved, playerProofs).finally(forgetOldMaps);

export default (maps: readonly Pixels[]): Uint8Array[] => maps.map(encodeSmallPng);
