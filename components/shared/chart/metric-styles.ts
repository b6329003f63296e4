import { css } from 'lit';

/** The header and notes of the charts and the gauge. */
export const metricStyles = css`
  .subheading,
  .notes {
    font-size: 0.92em;
  }
  .notes {
    flex: none;
    margin: 0;
    padding: 0 var(--_inset) 8px;
  }
  /* Dates wrap, since a date that is cut short would be misread. */
  .titles .subheading {
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .older button {
    margin-inline-start: 6px;
  }
  /* The range matters, so on a narrow widget it gets a row of its own. */
  @container widget (max-width: 520px) {
    .header {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      align-items: center;
      row-gap: 0;
    }
    .titles {
      display: contents;
    }
    .subheading {
      grid-area: 2 / 1 / auto / -1;
    }
    .frameless .subheading {
      grid-area: 1 / 1;
    }
    .frameless .actions {
      grid-column: 2;
    }
    .titles .heading {
      display: -webkit-box;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
      overflow-wrap: anywhere;
      white-space: normal;
    }
  }
`;
