import { css } from 'lit';

export const gaugeStyles = css`
  :host {
    --_height: 280px;
  }
  /* Long notes in a small box scroll, where they would lie over the gauge's own words. */
  .body {
    overflow: auto;
    scrollbar-width: thin;
  }
  .gauge {
    --_color: var(--oap-gauge-color, var(--oap-series-3, #2a9450));
    display: grid;
    flex: 1;
    grid-template: minmax(56px, 1fr) auto / 100%;
    gap: 6px 24px;
    padding: 4px 12px 8px;
  }
  .dark .gauge {
    --_color: var(--oap-gauge-color, var(--oap-series-3, #66c777));
  }
  .gauge p {
    margin: 0;
    font-size: 0.92em;
  }
  .gauge svg {
    display: block;
    width: 100%;
    overflow: visible;
    fill: none;
    stroke: var(--_color);
  }
  .dial {
    position: relative;
    container-type: size;
  }
  .dial svg {
    height: 100%;
    stroke-width: 8;
  }
  .track {
    stroke: var(--_border);
  }
  .dial p {
    --_size: min(100cqh, 76cqw);
    position: absolute;
    inset: calc(var(--_size) * 0.26) 0 0;
    display: grid;
    align-content: center;
    line-height: 1.2;
    text-align: center;
  }
  .dial b {
    font-size: calc(var(--_size) * 0.26);
    font-weight: 600;
  }
  .dial span {
    font-size: min(1em, var(--_size) * 0.11);
  }
  .trend svg {
    height: 28px;
    margin-bottom: 2px;
    border-bottom: 1px solid var(--_border);
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .trend path {
    vector-effect: non-scaling-stroke;
  }
  .dots {
    stroke-width: 4;
  }
  .area {
    fill: var(--_color);
    stroke: none;
    opacity: 0.12;
  }
  .reported {
    padding: 6px 8px;
    border-radius: 4px;
    background: var(--_tint);
  }
  .frame:has(.actions [aria-expanded='false']) .reported {
    display: none;
  }
  @container widget (min-width: 480px) {
    .gauge {
      min-height: 0;
      grid-template: minmax(0, 1fr) / min(40%, 280px) minmax(0, 1fr);
      padding: 8px 16px 12px;
    }
    .reported {
      grid-column: 1 / -1;
    }
    .trend {
      display: grid;
      grid-template-rows: minmax(20px, 120px) auto;
      align-content: center;
    }
    .trend svg {
      height: calc(100% - 2px);
    }
  }
`;
