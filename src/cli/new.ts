import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { starterArchetype } from '../authoring/starter.js';
import { InputError, messageOf } from '../io/errors.js';

function writeStarter(given: string): void {
  const path = `${given.replace(/\.ts$/i, '')}.ts`;
  const name = basename(path, '.ts');
  if (!/^[a-z][\w-]*$/i.test(name))
    throw new InputError(
      `"${given}": a name starts with a letter, and has only a to z, digits, dashes and underscores`,
    );
  let isOurs = false;
  try {
    closeSync(openSync(path, 'wx'));
    isOurs = true;
    writeFileSync(path, starterArchetype(name));
  } catch (error) {
    if (isOurs) rmSync(path);
    const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
    throw new InputError(`${path}: ${exists ? 'it exists already, and was left as it is' : messageOf(error)}`);
  }
  console.log(`wrote ${path}; bake it with: meshkiln bake ${path} --watch`);
}

export function addNew(program: Command): void {
  program
    .command('new')
    .description('write NAME.ts, a small archetype to start your own from')
    .argument('<name>')
    .action(writeStarter);
}
