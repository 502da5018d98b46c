import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** Emscripten's `instantiateWasm` for a package's module, which is compiled once for all its instances. */
export function instantiator(specifier: string) {
  const compiled = new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve(specifier)));
  return (imports: WebAssembly.Imports, accept: (instance: WebAssembly.Instance) => void): WebAssembly.Exports => {
    const instance = new WebAssembly.Instance(compiled, imports);
    accept(instance);
    return instance.exports;
  };
}
