import { createRequire } from 'node:module';
import type { Command } from 'commander';
import type { ArchetypeListing } from '../batch/catalog.js';
import { table } from './table.js';

type Summary = Omit<ArchetypeListing, 'parameters'>;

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

const rowOf = (listing: Summary): string[] => [listing.name, listing.class, listing.surface, listing.description];

function listArchetypes(json: boolean): void {
  const summaries: Summary[] = createRequire(import.meta.url)('#listing');
  console.log(json ? JSON.stringify(summaries) : table(summaries.map(rowOf)));
}

async function listParameters(name: string, json: boolean): Promise<void> {
  const [{ list }, { describeValues }] = await Promise.all([
    import('../batch/catalog.js'),
    import('../authoring/parameters.js'),
  ]);
  const [listing] = await list(name);
  const rows = Object.entries(listing.parameters).map(([key, parameter]) => [
    key,
    describeValues(parameter),
    `default ${parameter.default}`,
    parameter.description,
  ]);
  console.log(json ? JSON.stringify(listing) : `${table([rowOf(listing)])}\n\n${table(rows, '  ')}`);
}

export function addList(program: Command): void {
  program
    .command('list')
    .description("the archetypes, or one archetype's parameters")
    .argument('[name]')
    .option('--materials', 'the surfaces that --material takes')
    .option('--colors', 'every colour role, as a file for --palette')
    .option('--json')
    .action((name: string | undefined, { json = false, materials, colors }: Record<string, boolean | undefined>) => {
      if (materials || colors) return listLooks(materials ? 'materials' : 'colors', json);
      return name === undefined ? listArchetypes(json) : listParameters(name, json);
    });
}
