import { css } from 'lit';

export const markdownStyles = css`
  .markdown {
    overflow-wrap: anywhere;
  }
  .markdown :is(p, ul, ol, blockquote, .table, hr, .box) {
    margin: 8px 0 0;
  }
  .markdown :is(li > *, blockquote > :first-child),
  .markdown > :first-child:not(hr) {
    margin-top: 0;
  }
  .markdown :is(ul, ol) {
    padding-inline-start: 22px;
  }
  .markdown [data-plus] {
    list-style-type: '+ ';
  }
  .markdown .title {
    font-weight: 700;
  }
  .markdown :is([data-depth='1'], [data-depth='2']) {
    font-size: 1.1em;
  }
  .markdown code {
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--_grid);
    font: 0.92em / 1 var(--_mono);
  }
  .markdown a {
    color: var(--_accent);
  }
  .markdown blockquote {
    padding-inline-start: 10px;
    border-inline-start: 3px solid var(--_border);
  }
  .markdown hr {
    border: solid var(--_border);
    border-width: 1px 0 0;
  }
  .markdown .box {
    padding: 6px 10px;
    border-radius: 6px;
    background: var(--_tint);
  }
  .markdown .table {
    overflow-x: auto;
    overflow-wrap: normal;
  }
  .markdown table {
    border-spacing: 0;
  }
  .markdown :is(th, td) {
    padding: 3px 8px;
    border-bottom: 1px solid var(--_border);
    text-align: start;
    vertical-align: top;
  }
  .markdown [data-prose] {
    min-width: 14em;
  }
  .markdown [data-align='right'] {
    text-align: right;
  }
  .markdown [data-align='center'] {
    text-align: center;
  }
`;
