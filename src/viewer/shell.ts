// The page, and where its modules come from. They are served as they were built or installed, with no bundle.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const requireFromPng = createRequire(require.resolve('fast-png'));
const built = dirname(require.resolve('#kernels'));
const three = join(require.resolve('three'), '../..');

/** From the start of a URL to a folder of scripts. */
export const CODE_FOLDERS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    [
      'src/viewer',
      'src/three',
      'src/shader',
      'src/formats',
      'src/standard',
      'src/model',
      'src/io',
      'src/replay',
      'schemas/generated',
    ].map((name) => [`/code/${name}/`, join(built, name)]),
  ),
  '/lib/three/': join(three, 'build'),
  '/lib/three-addons/': join(three, 'examples/jsm'),
  '/lib/flatbuffers/': join(require.resolve('flatbuffers'), '../../mjs'),
  '/lib/fast-png/': dirname(require.resolve('fast-png')),
  '/lib/iobuffer/': dirname(requireFromPng.resolve('iobuffer')),
  '/lib/fflate/': join(requireFromPng.resolve('fflate/package.json'), '../esm'),
};

const IMPORT_MAP = JSON.stringify({
  imports: {
    three: '/lib/three/three.module.js',
    'three/addons/': '/lib/three-addons/',
    flatbuffers: '/lib/flatbuffers/flatbuffers.js',
    'fast-png': '/lib/fast-png/index.js',
    iobuffer: '/lib/iobuffer/iobuffer.js',
    fflate: '/lib/fflate/browser.js',
  },
});

/** The browser itself refuses any other script, and any other server. A web export's geometry decoder is WebAssembly. */
export const CONTENT_POLICY = [
  "default-src 'self' blob: data:",
  `script-src 'self' 'wasm-unsafe-eval' 'sha256-${createHash('sha256').update(IMPORT_MAP).digest('base64')}'`,
  "frame-ancestors 'none'",
].join('; ');

export const ICON =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M8 1l6 3.5v7L8 15l-6-3.5v-7z" fill="#f0a84b"/><path d="M8 8l6-3.5v7L8 15z" fill="#b96f1d"/></svg>';

export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>meshkiln</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/style.css">
<script type="importmap">${IMPORT_MAP}</script>
<script type="module" src="/code/src/viewer/page/main.js"></script>
<body><noscript>The viewer needs JavaScript.</noscript></body>
</html>
`;
