// A file that the reader opened goes by a `blob:` URL, as any `src` may. It is read directly, since a content security
// policy that allows only the page's own origin would refuse to fetch that URL.

/** By URL. */
export const localFiles = new Map<string, File>();

export function addLocalFile(file: File): string {
  const url = URL.createObjectURL(file);
  localFiles.set(url, file);
  return url;
}

export function removeLocalFile(url: string): void {
  if (localFiles.delete(url)) URL.revokeObjectURL(url);
}
