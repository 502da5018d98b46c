import { type Command, Option } from 'commander';
import type { Exported, ExportOptions } from '../export/export.js';
import { exportPackages } from '../export/export-packages.js';
import { isUserFault } from '../io/errors.js';

const NEXT_STEPS: Readonly<Record<ExportOptions['target'], string>> = {
  unity: 'Open the project in Unity 6 with URP, which makes the prefabs. The importer is not yet verified in Unity.',
  godot:
    'Open the project in Godot 4.4 or later. If it was there before, enable Meshkiln in Project Settings > Plugins.',
  web: 'Serve that folder, and load them with meshkiln/three or any glTF loader that has a meshopt decoder. A scene has a page in its own folder.',
};

async function run(paths: string[], { json, ...options }: ExportOptions & { json?: boolean }): Promise<void> {
  const onResult = (result: Exported): void => {
    const name = result.kind ? `the scene ${result.id}` : result.id;
    if (json) console.log(JSON.stringify(result));
    else if (result.error) console.error(`left out ${name}: ${result.error}`);
    else console.log(`exported ${name}${result.bytes ? `, ${(result.bytes / 1e6).toFixed(2)} MB` : ''}`);
  };
  const results = await exportPackages(paths, {
    ...options,
    onResult,
    onNotice: console.error,
  });
  const countDone = (some: readonly Exported[]): number => some.filter(({ status }) => status === 'exported').length;
  const [packages, scenes] = [results.filter(({ kind }) => !kind), results.filter(({ kind }) => kind)];
  const done = countDone(results);
  const andScenes = scenes.length ? ` and ${countDone(scenes)} of ${scenes.length} scenes` : '';
  if (!json) console.log(`${countDone(packages)} of ${packages.length} packages${andScenes} are in ${options.out}`);
  if (!json && done) console.log(NEXT_STEPS[options.target]);
  process.exitCode = results.some(({ code }) => isUserFault(code)) ? 2 : Number(done < results.length);
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description(
      "put packages and scenes in an engine's project, with its importer and shaders, or compress them for the web",
    )
    .argument('<path...>', 'packages, scenes, or folders of them')
    .addOption(
      new Option('--target <engine>', 'an engine, or the web').choices(Object.keys(NEXT_STEPS)).makeOptionMandatory(),
    )
    .requiredOption('--out <folder>', "the engine's project, or the folder to serve; it is made where there is none")
    .option('--ktx2', 'for the web: maps that stay compressed on the GPU; larger than WebP, and slow to encode')
    .option('--replace', "write over another source's package, and over edited files")
    .option('--json', 'a line of JSON for each package and scene')
    .action(run);
}
