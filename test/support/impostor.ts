// The sound model, with an impostor. Its sheet is drawn once.
import { heapScratch } from '../../src/kernels/scratch.js';
import { meshAtRest } from '../../src/model/poser.js';
import { drawImpostor } from '../../src/texture/impostor.js';
import { soundModel } from './models.js';

let sheet;

export function impostorModel(changes = {}) {
  const model = soundModel();
  sheet ??= drawImpostor('TX_test_Impostor', meshAtRest(model, 0), { translucencyOf: () => 0.4 }, heapScratch);
  model.levels[3].impostor = { ...sheet, ...changes };
  return model;
}
