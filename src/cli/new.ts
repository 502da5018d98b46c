import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'node:path';
import type { Command } from 'commander';
import { starterArchetype } from '../authoring/starter.js';
import { InputError, messageOf } from '../io/errors.js';
import { isDeviceName } from '../io/windows.js';

async function writeStarter(given: string, { scene }: { scene?: boolean }): Promise<void> {
  const path = scene ? `${given.replace(/\.ya?ml$/i, '')}.yaml` : `${given.replace(/\.ts$/i, '')}.ts`;
  const { name } = parse(path);
  const text = scene
    ? readFileSync((await import('../scene/file.js')).shippedScene('starter'))
    : starterArchetype(name);
  if (!/^[a-z][\w-]*$/i.test(name))
    throw new InputError(
      `"${given}": a name starts with a letter, and has only a to z, digits, dashes and underscores`,
    );
  // On every system, since the file could never be checked out on Windows.
  if (isDeviceName(name)) throw new InputError(`"${given}": Windows keeps that name for a device; choose another`);
  let isOurs = false;
  try {
    closeSync(openSync(path, 'wx'));
    isOurs = true;
    writeFileSync(path, text);
  } catch (error) {
    if (isOurs) rmSync(path);
    const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
    throw new InputError(`${path}: ${exists ? 'it exists already, and was left as it is' : messageOf(error)}`);
  }
  console.log(
    `wrote ${path}; ${scene ? `lay it out with: meshkiln scene ${path}` : `bake it with: meshkiln bake ${path} --watch`}`,
  );
}

export function addNew(program: Command): void {
  program
    .command('new')
    .description('write NAME.ts, a small archetype to start your own from')
    .argument('<name>')
    .option('--scene', 'write NAME.yaml, a small scene')
    .action(writeStarter);
}
