import { css } from 'lit';

/** The box of every tooltip. The plot and the timeline each add where it stands and how its content is laid out. */
export const tooltipStyles = css`
  .tooltip {
    padding: 6px 9px;
    border: 1px solid var(--_border);
    border-radius: 5px;
    background: var(--_surface);
    box-shadow: 0 3px 12px #0003;
    color: var(--_text);
    pointer-events: none;
  }
`;
