import { createRequire } from 'node:module';

export const ENGINE_VERSION: string = createRequire(import.meta.url)('#package').version;
