// The statements of .mtl files, as text.
import { basename, dirname, parse } from 'node:path';
import { decodeText, ENCODING_FAULT, illegibleAt } from '../io/text.js';
import { checkFileName, type SourceFiles } from './files.js';

export interface Statement {
  /** What follows the keyword. */
  readonly text: string;
  /** The file and line. */
  readonly place: string;
}

export interface Definition {
  readonly folder: string;
  /** By lower-case keyword. */
  readonly statements: Map<string, Statement>;
}

/** The definitions of the materials in `wanted`, from the libraries that an OBJ's `mtllib` lines name. */
export function findDefinitions(lines: readonly string[], wanted: readonly string[], files: SourceFiles) {
  // One line may name several libraries, and a name may have spaces in it.
  const libraries = new Set(lines.flatMap((line) => line.replaceAll('"', '').split(/(?<=\.mtl)\s+/i)));
  const defined = new Map<string, Definition[]>();
  let allFound = libraries.size > 0;
  for (const name of libraries) {
    // As in Blender, a pair of files that was renamed still belongs together.
    const found = files.find(name) ?? files.find(`${parse(files.meshPath).name}.mtl`);
    if (found) readLibrary(found.path, decodeText(found.bytes), defined);
    else {
      checkFileName(name);
      files.warnings.add(`the material library ${name} is missing`);
    }
    allFound &&= Boolean(found);
  }
  const hasIllegible = illegibleAt([...defined.keys()].join()) >= 0;
  const definitions = new Map<string, Definition>();
  for (const name of wanted) {
    const all = defined.get(name) ?? [];
    // Letters that could not be read do no harm while the rest of the name tells it from every other.
    const isLost = illegibleAt(name) >= 0 ? all.length !== 1 : all.length === 0 && hasIllegible;
    if (allFound && name && isLost) throw new Error(`a file that names the material ${name} ${ENCODING_FAULT}`);
    if (all.length > 0) definitions.set(name, all[all.length - 1]);
    else if (name && allFound) files.warnings.add(`the material ${name} is in no .mtl file`);
  }
  return definitions;
}

function readLibrary(path: string, text: string, defined: Map<string, Definition[]>): void {
  let statements: Map<string, Statement> | undefined;
  let pending = '';
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    if (/\s\\$/.test(line) && !/^\s*#/.test(line)) {
      pending += line.slice(0, -1);
      continue;
    }
    const [, keyword, rest] = /^(\w+)\s+(.*)$/.exec((pending + line).trim()) ?? [];
    pending = '';
    if (keyword?.toLowerCase() === 'newmtl') {
      statements = new Map();
      const namesakes = defined.get(rest) ?? [];
      namesakes.push({ folder: dirname(path), statements });
      defined.set(rest, namesakes);
    } else if (keyword) statements?.set(keyword.toLowerCase(), { text: rest, place: `${basename(path)}:${at + 1}` });
  }
  if (!statements && illegibleAt(text.replace(/#[^\0\n]*/g, '')) >= 0)
    throw new Error(`${basename(path)} ${ENCODING_FAULT}`);
}
