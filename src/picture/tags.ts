/** The widgets that have a picture. */
export const PICTURE_TAGS = [
  'agent-tokens-chart',
  'agent-metric-chart',
  'mcp-tool-chart',
  'cache-share-gauge',
  'agent-stat',
  'agent-list',
  'mcp-tool-list',
] as const;

export type PictureTag = (typeof PICTURE_TAGS)[number];

export const hasPicture = (tag: string): tag is PictureTag => (PICTURE_TAGS as readonly string[]).includes(tag);
