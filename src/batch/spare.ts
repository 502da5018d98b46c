// A worker's second thread, for a batch with fewer assets than cores. It ends with the worker.
import { Piscina } from 'piscina';
import type { Spare } from '../../systems/state/spare.js';
import type { Pixels } from '../formats/png.js';

/** A page is a view of the kernels' memory, and sending a view would copy all of that. */
const withOwnPixels = <Map extends Pixels>(map: Map): Map => ({ ...map, pixels: new Uint8Array(map.pixels) });

const buffersOf = (maps: readonly Pixels[]): ArrayBuffer[] => maps.map(({ pixels }) => pixels.buffer as ArrayBuffer);

function startSpare(): Spare {
  const thread = new Piscina({
    filename: new URL('./spare-worker.js', import.meta.url).href,
    minThreads: 1,
    maxThreads: 1,
  });
  return {
    encode(originals) {
      const maps = originals.map(withOwnPixels);
      return thread.run(maps, { transferList: buffersOf(maps) });
    },
    drawPlayerProofs(saved) {
      const maps = saved.maps.map(withOwnPixels);
      return thread.run({ ...saved, maps }, { name: 'draw', transferList: buffersOf(maps) });
    },
  };
}

let started: Spare | undefined;

/** This worker's, which starts when it is first asked for. */
export function spareThread(): Spare {
  started ??= startSpare();
  return started;
}
