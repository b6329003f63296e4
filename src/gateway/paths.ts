import { fileURLToPath } from 'node:url';

/** A path in the package. This file is two folders deep both as source and bundled into `dist/node/`. */
export const packagePath = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
