// The user's files that a package depends on.
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type HashedFile, hashSharedFile, sha256 } from '../io/hashes.js';

type Named = { readonly kind: 'archetype' } | { readonly kind: 'module' | 'mesh'; readonly path: string };

const IMPORT = /\b(?:from|import|require)\s*\(?\s*(['"`])([^'"`\n]+)\1/g;
/** Data that lies beside the code, named as `new URL('./shape.json', import.meta.url)`. */
const NEIGHBOUR = /\bURL\(\s*(['"`])([^'"`\n]+)\1\s*,\s*import\.meta\.url/g;
const CODE = /\.[cm]?[jt]sx?$/;

const named = (text: string, pattern: RegExp): string[] => Array.from(text.matchAll(pattern), (match) => match[2]);
const isEngine = (specifier: string): boolean => /^meshkiln(\/|$)/.test(specifier) || isBuiltin(specifier);

/** A user's archetype, then all that it imports. They are found in the text, so none of it runs. */
export async function moduleFiles(path: string): Promise<HashedFile[]> {
  const { createJiti } = await import('jiti');
  const resolver = createJiti(path);
  const files = new Map([[path, hashSharedFile(path)]]);
  for (const file of files.values()) {
    if (!file.sha256 || !CODE.test(file.path)) continue;
    const text = readFileSync(file.path, 'utf8');
    const parentURL = pathToFileURL(file.path);
    const urls = [
      ...named(text, IMPORT)
        .filter((name) => !isEngine(name))
        .map((name) => resolver.esmResolve(name, { parentURL, try: true })),
      ...named(text, NEIGHBOUR).map((name) => URL.parse(name, parentURL.href)?.href),
    ];
    for (const url of urls) {
      const found = url?.startsWith('file:') && fileURLToPath(url);
      if (found && !files.has(found)) files.set(found, hashSharedFile(found));
    }
  }
  return [...files.values()];
}

export const digestOf = (files: readonly HashedFile[]): string => sha256(files.map((file) => file.sha256).join());

const followed = new Map<string, HashedFile[]>();

/** Of a user's archetype and all that it imports. The imports are followed again only when a file has changed. */
export async function codeDigest(path: string): Promise<string> {
  let files = followed.get(path);
  if (!files?.every((file) => hashSharedFile(file.path).sha256 === file.sha256)) {
    files = await moduleFiles(path);
    followed.set(path, files);
  }
  return digestOf(files);
}

/** A user's archetype and what it imports, or a mesh and what it names, by absolute path. Runs none of their code. */
export async function sourceFiles({ source }: { source: Named }): Promise<HashedFile[]> {
  if (source.kind === 'archetype') return [];
  if (source.kind === 'module') return moduleFiles(source.path);
  return (await import('../import/import.js')).meshFiles(source.path);
}
