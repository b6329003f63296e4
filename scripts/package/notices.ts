import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** The folders of the packages that some entry points import. */
export async function bundledPackages(entryPoints: string[], external: string[] = []): Promise<string[]> {
  const { metafile } = await build({
    entryPoints,
    outdir: 'unused',
    bundle: true,
    format: 'esm',
    loader: { '.css': 'text' },
    external: [...external, 'node:*'],
    metafile: true,
    write: false,
  });
  return Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
}

function noticeOf(folder: string): string {
  const read = (file: string) => readFileSync(`${folder}/${file}`, 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map(read);
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to pass on.`);
  return `${name} ${version} (${license})\n\n${texts.join('\n\n')}\n`;
}

/** The text of `THIRD-PARTY-NOTICES.txt` for the packages in these folders. */
export function noticesOf(folders: string[]): string {
  // The list prices are copied from this one, which nothing imports.
  const notices = [...new Set([...folders, 'node_modules/@pydantic/genai-prices'])].sort().map(noticeOf);
  const intro = 'The built files of oap-agent-widgets hold code from these packages, under these licences.\n';
  return [intro, ...notices].join(`\n${'-'.repeat(80)}\n\n`);
}

/**
 * The file goes beside the browser files, so that it is copied and served with them.
 * @param dependencies Packages that npm installs, with their own licences, and that the commands do not bundle.
 */
export async function writeNotices(dependencies: string[]): Promise<void> {
  const folders = await Promise.all([
    bundledPackages(['components/all.ts', 'demo/pages/*.ts']),
    bundledPackages(['src/gateway/main.ts', 'demo/main.ts'], dependencies),
  ]);
  writeFileSync('dist/browser/THIRD-PARTY-NOTICES.txt', noticesOf(folders.flat()));
}
