import { css } from 'lit';
import { tooltipStyles } from '../shared/ui/tooltip-styles.js';

export const interactionStyles = css`
  ${tooltipStyles}
  .tooltip {
    position: absolute;
    top: 0;
    left: 0;
    max-width: min(360px, 100%);
    font-size: 0.92em;
    overflow-wrap: anywhere;
  }
  .gist {
    display: -webkit-box;
    margin: 2px 0;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
  }
  .alert {
    color: var(--_danger);
  }
  .verification {
    flex: none;
    max-height: 55%;
    margin: 0 8px 8px;
    padding: 8px 10px;
    overflow: auto;
    border-radius: 4px;
    background: var(--_tint);
    overflow-wrap: anywhere;
  }
  .verification ul {
    margin: 2px 0 8px;
    padding-inline-start: 20px;
  }
  .verification > p {
    margin-bottom: 4px;
  }
`;
