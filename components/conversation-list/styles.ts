import { css } from 'lit';

export const conversationListStyles = css`
  :host {
    --_height: 380px;
  }
  .filters > :not(:first-child) {
    flex-basis: 13em;
  }
  .filters select {
    text-overflow: ellipsis;
  }
  .success {
    color: var(--_success);
  }
  .measuring progress {
    flex: none;
    width: 6em;
    accent-color: var(--_accent);
  }
  @container widget (max-width: 440px) {
    .filters {
      flex-wrap: wrap;
    }
    .filters > :first-child {
      flex-basis: 100%;
    }
    .filters > :not(:first-child) {
      flex: 1 1 0;
    }
  }
`;
