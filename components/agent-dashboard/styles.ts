import { css } from 'lit';

export const dashboardStyles = css`
  :host {
    display: block;
    min-width: 0;
    max-height: 100%;
    overflow: auto;
    --_gap: var(--oap-gap, 8px);
  }
  :host([hidden]),
  :host(:state(collapsed)),
  [hidden] {
    display: none !important;
  }
  /* Rows fill the width whichever widgets have data, and wrap by the dashboard's own width. */
  section {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_gap);
    margin-top: 14px;
    break-inside: avoid;
  }
  section:not(:has(> :not(.title, :state(collapsed)))) {
    display: none;
  }
  section > * {
    flex: 1 1 max(300px, 26%);
    min-width: 0;
  }
  .half {
    flex-basis: max(380px, 40%);
  }
  .wide {
    flex: 3 1 max(400px, 52%);
  }
  .title,
  .full {
    flex-basis: 100%;
  }
  .title {
    color: var(--oap-text-color, inherit);
    font-size: calc(var(--oap-font-size, 13px) * 1.15);
    font-weight: 600;
    line-height: 1.5;
  }
  .totals > agent-stat {
    --_height: 180px;
    flex-basis: max(240px, 26%);
  }
  .agents > *,
  .movers > * {
    --_height: 270px;
  }
  .conversations > * {
    --_height: 380px;
  }
  /* Keeps the charts from jumping when the conversations come. */
  .room {
    height: var(--oap-height, var(--_height));
  }
  .tokens > * {
    --_height: 300px;
  }
  .activity > *,
  mcp-tool-chart {
    --_height: 270px;
  }
  mcp-tool-list {
    --_height: 310px;
  }
`;
