import { setFlagsFromString } from 'node:v8';

/**
 * A bake runs a thousand functions a little each, and V8 would spend a fifth of its time on compiling them. So it waits
 * longer, and inlines less. The flags are the whole process's, so the library leaves them alone. No byte depends on them.
 */
export function restrainOptimiser(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // Later versions have no such flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=600000');
}
