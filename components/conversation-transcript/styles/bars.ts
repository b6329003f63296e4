import { css } from 'lit';

export const barStyles = css`
  .toolbar,
  .hits,
  .place {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    padding: 0 12px 8px;
  }
  .search {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 0;
  }
  .search .icon {
    position: absolute;
    left: 7px;
    color: var(--_muted);
    pointer-events: none;
  }
  .toolbar input {
    width: 100%;
    padding-left: 28px;
  }
  .toolbar :is(input, select, button) {
    height: 28px;
  }
  .toolbar select {
    max-width: 35%;
    text-overflow: ellipsis;
  }
  .hits {
    gap: 2px;
    margin-top: -4px;
    padding-bottom: 4px;
  }
  .hits.unused {
    margin: 0;
    padding: 0;
  }
  .count {
    flex: none;
    margin-inline-end: 4px;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
  #coverage {
    margin-inline-start: auto;
    font-size: 0.88em;
    line-height: 1.2;
    text-align: end;
  }
  :is(.count, .fact, .badge, .name, #coverage, .caveat) {
    unicode-bidi: plaintext;
  }
  .caveat {
    margin: 0 12px 8px;
  }
  .place {
    flex-wrap: wrap;
    gap: 2px 8px;
    padding: 6px 12px;
    border-top: 1px solid var(--_border);
    background: var(--_tint);
  }
  .place bdi {
    flex: 1 1 8em;
    font-weight: 600;
    text-align: match-parent;
  }
  .new-steps button {
    position: absolute;
    bottom: 12px;
    left: 50%;
    translate: -50%;
    padding-inline: 8px 12px;
    border-color: var(--_accent);
    border-radius: 2em;
    background: var(--_surface);
    box-shadow: 0 2px 8px #0003;
    color: var(--_accent);
    font-weight: 600;
    white-space: nowrap;
  }
  .back {
    gap: 2px;
    padding-inline-start: 3px;
  }
  :is(.back .icon, .forward):dir(rtl) {
    scale: -1 1;
  }
  @container widget (width < 440px) {
    .wide-only {
      position: absolute;
      clip-path: inset(50%);
      width: 1px;
      overflow: hidden;
      white-space: nowrap;
    }
  }
`;
