// The page, and what a browser lets it do.
import { createHash } from 'node:crypto';
import { importMapAt } from '../export/web/modules.js';

const IMPORT_MAP = importMapAt('');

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
