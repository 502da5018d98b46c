import type { ArchetypeGate } from '../src/authoring/archetype.js';
import { tileDensitiesOf } from '../src/formats/detail.js';
import type { Prepared } from '../src/import/prepare.js';
import { BakeError } from '../src/io/errors.js';
import { ASSET_CLASSES, LEVEL_NAMES } from '../src/model/kinds.js';
import type { Model } from '../src/model/model.js';
import type { LikenessSource } from '../src/standard/gates/inspection.js';
import { type GateResult, judge } from '../src/standard/gates/judge.js';
import { draftOf } from './output/model.js';
import { withBones } from './output/motion.js';
import { markersUnder } from './output/nodes.js';
import { describeSlots } from './output/slots.js';
import { Assembled, type Bake, designOf, Verdict } from './state/bake.js';
import { isUsersDesign } from './state/recipe.js';

export function applyOwnGate({ code, measures, comparison, limit, measure }: ArchetypeGate, model: Model): GateResult {
  const figure = measure(model);
  const passes = comparison === 'at-most' ? figure <= limit : figure >= limit;
  const message = passes
    ? ''
    : `${measures} is ${Number(figure.toPrecision(4))}, and must be ${comparison.replace('-', ' ')} ${limit}`;
  return { code, subject: 'asset', figure, limit, comparison, outcome: passes ? 'pass' : 'fail', message };
}

/** A source that fits a budget is kept whole, and so looks like itself. */
function largerBudget({ recipe }: Bake, { sourceTriangles }: Prepared): string {
  const { budgets } = recipe.standard;
  const [roomy] = ASSET_CLASSES.filter((name) => budgets[name][0] >= sourceTriangles).sort(
    (a, b) => budgets[a][0] - budgets[b][0],
  );
  return roomy ? `--class ${roomy}` : `a --standard whose budget is ${sourceTriangles}`;
}

function adviceOn({ code, subject }: GateResult, bake: Bake): string {
  const { atlas } = bake.recipe;
  const { imported, budgets } = designOf(bake);
  if (code === 'normal-too-flat' && atlas) return `. A page of ${atlas} px may average the relief away: raise --atlas`;
  if (code === 'colour-flat' && atlas) return `. A page of ${atlas} px may average the colour away: raise --atlas`;
  if (code === 'texel-density') return ". Give the surface's first layer fewer metres, or a finer detail";
  if (code === 'texel-density-page')
    return atlas ? '. Raise --atlas' : '. Raise --quality, or give a class with larger pages';
  if (!(imported && code.startsWith('likeness'))) return '';
  if (!subject.startsWith(LEVEL_NAMES[0])) return '. A --class with a larger budget would do better';
  if (imported.sourceTriangles > budgets[0])
    return `. It has ${imported.sourceTriangles} triangles: give ${largerBudget(bake, imported)}`;
  return imported.isAuthored && !imported.kept
    ? '. Without --conform and --material it is kept as it is'
    : '. Give --no-bevel, or a larger --atlas';
}

/** What LOD0 is held to look like. */
export function likenessSourceOf(bake: Bake): LikenessSource | undefined {
  const { imported } = designOf(bake);
  return imported && { rig: imported.reference, shapeOnly: !imported.hasLook };
}

/** With the asset's markers and clips, where LOD0 has a painted stand-in. */
function standInRig(bake: Bake): Model | undefined {
  const [level] = bake.world.query(['StandIn']);
  if (!level) return undefined;
  const draft = draftOf(bake, level);
  return bake.archetype ? withBones(bake, { ...draft, markers: markersUnder(bake, 0) }) : draft;
}

/** Puts the asset, as it would be saved, to every gate. A failure stops the bake. */
export function validate(bake: Bake): void {
  const { world, asset, recipe, archetype, scratch } = bake;
  const model = world.read(asset, Assembled);
  const options = {
    bevelled: recipe.bevel,
    source: likenessSourceOf(bake),
    standIn: standInRig(bake),
    album: bake.album,
    isUsers: isUsersDesign(recipe, recipe.standard),
    atlas: recipe.atlas,
    tileDensities: tileDensitiesOf({ textureRoute: designOf(bake).route, slots: describeSlots(bake).slots }),
  };
  const results = judge(model, recipe.standard, { ...options, scratch }).map((result) =>
    result.outcome === 'warn' || result.outcome === 'fail'
      ? { ...result, message: result.message + adviceOn(result, bake) }
      : result,
  );
  results.push(...(archetype?.gates ?? []).map((gate) => applyOwnGate(gate, model)));
  world.attach(asset, Verdict, results);
  const failures = results.filter(({ outcome }) => outcome === 'fail');
  if (!failures.length) return;
  const told = failures.map(({ code, message }) => `${message} [${code}]`);
  // A failed bake has no manifest to hold an import's warnings, and they often name the cause.
  const notes = (designOf(bake).imported?.warnings ?? []).map((warning) => `. Note: ${warning}`);
  throw new BakeError(failures[0].code, told.join('; ') + notes.join(''));
}
