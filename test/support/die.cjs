// Preloaded: kills the process just before a thread's Nth rename or removal, where N is DIE_AT.
const fs = require('node:fs');

let left = Number(process.env.DIE_AT);
for (const name of ['renameSync', 'rmSync']) {
  const call = fs[name];
  fs[name] = (...args) => (--left === 0 ? process.kill(process.pid, 'SIGKILL') : call(...args));
}
require('node:module').syncBuiltinESMExports();
