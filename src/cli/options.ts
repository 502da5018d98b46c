import { type Command, InvalidArgumentError, Option } from 'commander';
import { MASK_CARRIERS, TEXTURE_ROUTES } from '../../systems/state/recipe.js';
import { MAX_ASSETS, tooManyAssets } from '../batch/limits.js';
import { countSeeds, eachSeed, parseSeeds, SEEDS_EXPECTED } from '../batch/seeds.js';
import { PIVOTS, UNITS, UP_AXES } from '../import/placement.js';
import { ASSET_CLASSES, SURFACE_KINDS } from '../model/kinds.js';

export function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export function seeds(text: string): number[] {
  const ranges = parseSeeds(text);
  if (!ranges) throw new InvalidArgumentError(`Expected ${SEEDS_EXPECTED}.`);
  if (countSeeds(ranges) > MAX_ASSETS) throw new InvalidArgumentError(`${tooManyAssets(countSeeds(ranges))}.`);
  return [...eachSeed(ranges)];
}

/** Commander makes these true when they are not given, which would override a recipe. */
function forgetImplied(command: Command): void {
  for (const name of ['proof', 'bevel']) {
    if (command.getOptionValueSource(name) === 'default') command.setOptionValue(name, undefined);
  }
}

function setting(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write name=value.');
  return { ...earlier, [text.slice(0, equals).trim()]: text.slice(equals + 1) };
}

/** The options that say what to bake. */
export const addRecipeOptions = (command: Command): Command =>
  command
    .hook('preAction', forgetImplied)
    .option('--seed <seeds>', '7, 1..100 or 3,9,12 (default: 1)', seeds)
    .option('--quality <0..1>', 'more triangles and larger pages (default: 0.7)', number)
    .option('--set <name=value>', "an archetype's parameter; repeatable", setting)
    .addOption(
      new Option('--textures <route>', 'maps of its own, or tiles that a batch shares (default: baked)').choices(
        TEXTURE_ROUTES,
      ),
    )
    .addOption(new Option('--masks <attribute>', '_MASK or COLOR_0 (default: mask)').choices(MASK_CARRIERS))
    .option('--atlas <pixels>', 'the largest page', number)
    .option('--palette <file>', 'YAML that recolours by role, and may hold a grade')
    .option(
      '--grade <control=value>',
      'biome, saturation, value, age or imports, over every colour; repeatable',
      setting,
    )
    .option('--standard <file>', "YAML that overrides the standard's figures")
    .option('--no-proof', 'draw no proof pictures')
    .addOption(new Option('--class <class>', 'for meshes (default: prop)').choices(ASSET_CLASSES))
    .addOption(new Option('--surface <kind>', 'for meshes (default: hard)').choices(SURFACE_KINDS))
    .option('--size <metres>', 'for meshes: the longest side (default: as in the file)', number)
    .addOption(
      new Option('--units <unit>', "for meshes: the file's unit of length (default: m, or as it says)").choices(UNITS),
    )
    .addOption(
      new Option('--up <axis>', "for meshes: the file's upward axis (default: y, or as it says)").choices(UP_AXES),
    )
    .addOption(new Option('--pivot <place>', 'for meshes: where the origin lies (default: file)').choices(PIVOTS))
    .option('--conform', 'for meshes: bevel, unwrap and paint one that has materials of its own')
    .option('--material <name>', 'for meshes: one of our surfaces, in place of their own look')
    .option('--no-bevel', 'leave sharp edges as they are');
