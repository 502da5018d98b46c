import type { ArchetypeGate } from '../src/authoring/archetype.js';
import { BakeError } from '../src/io/errors.js';
import { borrowing } from '../src/kernels/memory.js';
import type { Model } from '../src/model/model.js';
import { type GateResult, judge } from '../src/standard/gates/judge.js';
import { Assembled, type Bake, designOf, Verdict } from './state/bake.js';

function applyOwnGate({ code, measures, comparison, limit, measure }: ArchetypeGate, model: Model): GateResult {
  const figure = measure(model);
  const passes = comparison === 'at-most' ? figure <= limit : figure >= limit;
  const message = passes
    ? ''
    : `${measures} is ${Number(figure.toPrecision(4))}, and must be ${comparison.replace('-', ' ')} ${limit}`;
  return { code, subject: 'asset', figure, limit, comparison, outcome: passes ? 'pass' : 'fail', message };
}

const adviceOn = (code: string, { atlas }: Bake['recipe']): string =>
  code === 'normal-too-flat' && atlas ? `. A page of ${atlas} px may average the relief away: raise --atlas` : '';

/** Puts the asset, as it would be saved, to every gate. A failure stops the bake. */
export function validate(bake: Bake): void {
  const { world, asset, recipe, archetype } = bake;
  const model = world.read(asset, Assembled);
  const results = borrowing((scratch) => judge(model, recipe.standard, { bevelled: recipe.bevel, scratch }));
  results.push(...(archetype?.gates ?? []).map((gate) => applyOwnGate(gate, model)));
  world.attach(asset, Verdict, results);
  const failures = results.filter(({ outcome }) => outcome === 'fail');
  if (!failures.length) return;
  const told = failures.map(({ code, message }) => `${message}${adviceOn(code, recipe)} [${code}]`);
  // A failed bake has no manifest to hold an import's warnings, and they often name the cause.
  const notes = (designOf(bake).imported?.warnings ?? []).map((warning) => `. Note: ${warning}`);
  throw new BakeError(failures[0].code, told.join('; ') + notes.join(''));
}
