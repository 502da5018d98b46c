// The mesh formats, by ending. A reader is loaded when it is first needed.
import type { SourceFiles } from './files.js';
import type { Source } from './source.js';

type Reader = (bytes: Uint8Array, files: SourceFiles) => Source | Promise<Source>;

export const READERS: Readonly<Record<string, () => Promise<Reader>>> = {
  '.glb': async () => (await import('./gltf.js')).readGltf,
  '.gltf': async () => (await import('./gltf.js')).readGltf,
  '.fbx': async () => (await import('./fbx/read.js')).readFbx,
  '.obj': async () => (await import('./obj.js')).readObj,
  '.stl': async () => (await import('./stl.js')).readStl,
  '.ply': async () => (await import('./ply.js')).readPly,
};

export const MESH_ENDINGS = Object.keys(READERS);
