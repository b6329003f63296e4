import type { msg } from '@lit/localize';
import { runtimeMsg } from '@lit/localize/internal/runtime-msg.js';
import type { TemplateMap } from '@lit/localize/internal/types.js';

/** A `msg` that looks in one language's catalog. */
export function translatorFor(templates: TemplateMap): typeof msg {
  return ((template, options) => runtimeMsg(templates, template, options)) as typeof msg;
}
