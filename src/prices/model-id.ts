/** Claude Code adds the size of the context window to a model's name, as in `[1m]`. */
export const withoutWindow = (model: string) => model.replace(/\[\w+\]$/, '');

/**
 * A model's id as its maker spells it, without what Bedrock, Vertex, a router or Claude Code put around it.
 * `global.anthropic.claude-sonnet-4-5-20250929-v1:0[1m]` and `claude-sonnet-4-5@20250929` both give
 * `claude-sonnet-4-5-20250929`.
 */
export function makersId(model: string): string {
  return withoutWindow(model.trim())
    .toLowerCase()
    .replace(/^.*\//, '')
    .replace(/^([a-z-]+\.)?(anthropic|openai|google)\./, '')
    .replace(/(?<!^claude)-v\d+(:\w+)*(?=@|$)|@(default|latest)$/g, '')
    .replace('@', '-');
}

/** A maker's id without the date of its snapshot. */
export const withoutDate = (id: string) => id.replace(/-(\d{8}|\d{4}-\d\d-\d\d|latest)$/, '');

/** Ever longer ways to write a model's id. Only a cloud's ids are shortened: they differ at the end, which gets cut. */
function spellingsOf(model: string): string[] {
  const window = model.slice(withoutWindow(model).length);
  const lastPart = model.replace(/^.*\//, '…/');
  if (model.startsWith('arn:') && !lastPart.includes('.')) return [lastPart, model];
  const [cloudPrefix, region] = /(?:^|\/)(?:([a-z-]+)\.)?(?:anthropic|openai)\.|\/models\//.exec(model) ?? [];
  if (!cloudPrefix) return [model];
  const id = makersId(model);
  const withRegion = region ? [`${region} ${withoutDate(id)}${window}`] : [];
  return [withoutDate(id) + window, ...withRegion, id + window, model];
}

/** For each model, the shortest name that no other of them could have. */
export function shortModelNames(models: readonly string[]): string[] {
  const spellings = models.map(spellingsOf);
  const isShared = (name: string) => spellings.filter((each) => each.includes(name)).length > 1;
  return spellings.map((names, index) => names.find((name) => !isShared(name)) ?? models[index]);
}
