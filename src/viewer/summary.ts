// A few fields of a manifest or a dump. They are read in place, since unpacking every table takes far longer.
import { Manifest } from '../../schemas/generated/meshkiln/manifest/manifest.js';
import { Dump } from '../../schemas/generated/meshkiln/ring/dump.js';
import { DUMP_FORMAT } from '../formats/dump.js';
import { MANIFEST_FORMAT } from '../formats/manifest.js';
import { dumpPath } from '../formats/package.js';
import { unseal } from '../formats/sealed.js';
import { messageOf } from '../io/errors.js';
import { manifestPath, readIn, statsOf } from './files.js';
import type { Row } from './protocol.js';

const MAX_MESSAGE = 300;
/** A longer fact is a sentence, whose words would match what the asset is not. */
const MAX_FACT_WORDS = 4;

/** What the seed chose, such as a species. */
const factsOf = (manifest: Manifest): string[] =>
  Array.from({ length: manifest.factsLength() }, (_, at) => manifest.facts(at)).flatMap((fact) => {
    const value = fact?.value() ?? '';
    return value.split(' ').length > MAX_FACT_WORDS ? [] : `${fact?.name()}=${value}`;
  });

export function summarisePackage(folder: string, id: string): Pick<Row, 'summary' | 'damage'> {
  const name = manifestPath(id);
  try {
    const manifest = unseal(readIn(folder, name), name, MANIFEST_FORMAT, (bytes) => Manifest.getRootAsManifest(bytes));
    const assetClass = manifest.assetClass() ?? '';
    const parameters = Object.entries(JSON.parse(manifest.recipe() ?? '{}').set ?? {}).map((pair) => pair.join('='));
    const traits = [manifest.family(), assetClass, manifest.surface(), manifest.textureRoute(), manifest.animation()];
    const standing = [manifest.status(), manifest.kept() ? 'kept' : ''];
    return {
      summary: {
        assetClass,
        triangles: manifest.levels(0)?.triangles() ?? 0,
        warned: manifest.warningsLength() > 0,
        pictured: manifest.textureRoute() === 'baked' && Boolean(statsOf(`${folder}/GEN_${id}/proof/final.png`)),
        words: [...traits, ...standing, ...parameters, ...factsOf(manifest)].join(' ').toLowerCase(),
      },
    };
  } catch (error) {
    return { damage: messageOf(error) };
  }
}

export function summariseDump(folder: string, id: string): string {
  const name = dumpPath(id);
  try {
    const dump = unseal(readIn(folder, name), name, DUMP_FORMAT, (bytes) => Dump.getRootAsDump(bytes));
    return `${dump.code()}: ${dump.message()}`.slice(0, MAX_MESSAGE);
  } catch (error) {
    return messageOf(error);
  }
}
