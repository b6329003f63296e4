import { readFileSync, writeFileSync } from 'node:fs';
import { analyzeElements } from './package/manifest.js';
import { REFERENCE_PATH, updateReference } from './package/reference.js';

const elements = analyzeElements();
const page = readFileSync(REFERENCE_PATH, 'utf8');
writeFileSync(REFERENCE_PATH, await updateReference(page, elements));
