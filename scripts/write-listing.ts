// Part of the build, so that `meshkiln list` need not load every archetype.
import { writeFileSync } from 'node:fs';
import { list } from '../src/batch/catalog.js';

const listing = (await list()).map(({ parameters: _, ...rest }) => rest);
writeFileSync(new URL('../listing.json', import.meta.url), JSON.stringify(listing));
