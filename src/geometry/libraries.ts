// The WebAssembly libraries start asynchronously, so a worker loads them once, before its first bake.
import type { ManifoldToplevel } from 'manifold-3d';

interface Libraries {
  readonly manifold: ManifoldToplevel;
  readonly meshopt: typeof import('meshoptimizer');
}

let loaded: Libraries | undefined;

export async function loadLibraries(): Promise<void> {
  if (loaded) return;
  const [{ default: createManifold }, meshopt] = await Promise.all([import('manifold-3d'), import('meshoptimizer')]);
  const { MeshoptSimplifier, MeshoptEncoder, MeshoptTangents } = meshopt;
  const [manifold] = await Promise.all([
    createManifold(),
    MeshoptSimplifier.ready,
    MeshoptEncoder.ready,
    MeshoptTangents.ready,
  ]);
  manifold.setup();
  loaded = { manifold, meshopt };
}

export function libraries(): Libraries {
  if (!loaded) throw new Error('loadLibraries() has not finished');
  return loaded;
}
