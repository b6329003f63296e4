import { css, html, type TemplateResult } from 'lit';

export const nameStyles = css`
  .split-name {
    display: inline-flex;
    min-width: 0;
    max-width: 100%;
    vertical-align: top;
  }
  .split-name > span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }
  .split-name > :last-child {
    flex: none;
    max-width: calc(100% - 1.5em);
  }
`;

/** A name that, where room is short, loses the start that it shares with others. See `splitAlikeNames`. */
export function renderName(name: string, split?: [start: string, end: string]): TemplateResult {
  return split
    ? html`<bdi class="split-name"><span>${split[0]}</span><span>${split[1]}</span></bdi>`
    : html`<bdi class="ellipsis">${name}</bdi>`;
}
