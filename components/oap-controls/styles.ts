import { css } from 'lit';

export const controlsStyles = css`
  :host {
    height: auto;
    contain: none;
  }
  .frame {
    position: relative;
    gap: 8px;
    container: none;
    overflow: visible;
    border: 0;
    background: none;
  }
  .frame.own-background {
    padding: 8px;
  }
  .row,
  .group {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    min-width: 0;
  }
  .row {
    justify-content: space-between;
  }
  .row > .group {
    flex: auto;
    max-width: 48em;
  }
  .row > :last-child {
    max-width: 54em;
  }
  .custom {
    align-self: flex-end;
    justify-content: flex-end;
    max-width: 100%;
  }
  .field {
    display: flex;
    flex: auto;
    min-width: 0;
    max-width: 100%;
    border: 1px solid var(--_border);
    border-radius: 4px;
    background: var(--oap-background, none);
  }
  .field > label {
    display: flex;
    flex: none;
    align-items: center;
    min-width: 5.6em;
    padding: 0 10px;
    border-inline-end: 1px solid var(--_border);
    background: var(--_tint);
    color: var(--_muted);
    font-weight: 500;
  }
  .field > :is(select, input) {
    flex: auto;
    min-width: 0;
    min-height: 30px;
    border: 0;
    text-overflow: ellipsis;
  }
  #agent,
  #runtime {
    width: 10em;
  }
  /* Room for a dragged range, so that the page does not move when one is set. */
  #range {
    width: 15em;
  }
  .switch {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    min-height: 32px;
    padding: 0 10px;
    border: 1px solid var(--_border);
    border-radius: 4px;
    background: var(--oap-background, none);
    cursor: pointer;
  }
  .switch input {
    min-height: 0;
    margin: 0;
    accent-color: var(--_accent);
  }
  .group > button {
    min-height: 32px;
    padding-inline: 12px;
  }
  .apply {
    border-color: var(--_accent);
    color: var(--_accent);
  }
  .problem {
    order: 1;
    flex-basis: 100%;
    text-align: end;
    margin: 0;
    color: var(--_danger);
  }
  .message.failure {
    flex: none;
    flex-flow: row wrap;
    justify-content: end;
    max-height: none;
    margin: 0;
    padding: 6px 8px 6px 10px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--_danger) 10%, transparent);
    text-align: start;
  }
  .failure p {
    flex: 1 1 16em;
    max-width: none;
  }
  .note {
    margin: 0;
  }
`;
