import { decodeManifest } from '../../src/formats/manifest.js';
import { readModel } from '../../src/formats/read-package.js';

/** A saved package's model. `read` gives its files by name. */
export const modelIn = (read, id) => readModel(decodeManifest(read(`GEN_${id}.manifest`), id), read);
