import type { Asset } from '../asset.js';

/** A browser refuses requests when thousands are waiting. */
const AT_ONCE = 8;

export type OnProgress = (loaded: number, total: number) => void;

/** All of them, or the first failure, with nothing left on the GPU. */
export async function loadAssets(
  ids: readonly string[],
  load: (id: string) => Promise<Asset>,
  onProgress?: OnProgress,
): Promise<Map<string, Asset>> {
  const loaded = new Map<string, Asset>();
  const waiting = [...ids];
  const work = async (): Promise<void> => {
    try {
      for (let id = waiting.shift(); id !== undefined; id = waiting.shift()) {
        loaded.set(id, await load(id));
        onProgress?.(loaded.size, ids.length);
      }
    } finally {
      waiting.length = 0;
    }
  };
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  const failure = results.find((result) => result.status === 'rejected');
  if (!failure) return new Map(ids.map((id) => [id, loaded.get(id) as Asset]));
  for (const asset of loaded.values()) asset.dispose();
  throw failure.reason;
}
