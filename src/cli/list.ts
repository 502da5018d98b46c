import type { Command } from 'commander';
import { describeValues } from '../authoring/parameters.js';
import { table } from './table.js';

async function listLooks(what: 'materials' | 'colors', json: boolean): Promise<void> {
  const [{ SURFACES }, { definedColors }] = await Promise.all([
    import('../../archetypes/index.js'),
    import('../texture/color.js'),
  ]);
  if (what === 'materials')
    console.log(json ? JSON.stringify(SURFACES.map(({ name }) => name)) : SURFACES.map(({ name }) => name).join('\n'));
  else
    console.log(
      json
        ? JSON.stringify(definedColors())
        : table(Object.entries(definedColors()).map(([role, hex]) => [`${role}:`, `"${hex}"`])),
    );
}

export function addList(program: Command): void {
  program
    .command('list')
    .description("the archetypes, or one archetype's parameters")
    .argument('[name]')
    .option('--materials', 'the surfaces that --material takes')
    .option('--colors', 'every colour role, as a file for --palette')
    .option('--json')
    .action(
      async (name: string | undefined, { json = false, materials, colors }: Record<string, boolean | undefined>) => {
        if (materials || colors) return listLooks(materials ? 'materials' : 'colors', json);
        const listings = await (await import('../batch/catalog.js')).list(name);
        if (json)
          return console.log(
            JSON.stringify(name === undefined ? listings.map(({ parameters: _, ...rest }) => rest) : listings[0]),
          );
        console.log(
          table(listings.map((listing) => [listing.name, listing.class, listing.surface, listing.description])),
        );
        if (name === undefined) return;
        const rows = Object.entries(listings[0].parameters).map(([key, parameter]) => [
          key,
          describeValues(parameter),
          `default ${parameter.default}`,
          parameter.description,
        ]);
        console.log(`\n${table(rows, '  ')}`);
      },
    );
}
