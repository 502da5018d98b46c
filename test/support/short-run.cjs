// Loaded first by every process of a test run. They are short and every core is busy, so V8's optimiser, on its own
// threads, would cost more than it saves: it waits longer here, and inlines less. What is computed stays the same.
const { setFlagsFromString } = require('node:v8');

if (require('node:worker_threads').isMainThread) {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // Later versions have no such flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=600000');
}
