import { fileURLToPath } from 'node:url';

/**
 * The absolute path of a file in the package. It relies on this file being two folders deep, both as source and when
 * bundled into `dist/node/`.
 */
export const packagePath = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
