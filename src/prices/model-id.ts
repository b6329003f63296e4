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
