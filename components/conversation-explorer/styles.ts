import { css } from 'lit';
import { basics, tokens } from '../shared/ui/frame-styles.js';
import { controlStyles } from '../shared/ui/styles.js';

/** From 1120 px the list stands beside the conversation. Below 720 px, the transcript and the side pane take turns. */
const layout = css`
  :host {
    display: block;
    position: relative;
    height: var(--oap-height);
    min-width: 0;
    contain: size;
    contain-intrinsic-size: 960px 720px;
    --_gap: var(--oap-gap, 8px);
  }
  :host(:where(:nth-child(1 of :not(script, style, link)):nth-last-child(1 of :not(script, style, link)))) {
    height: var(--oap-height, 100%);
  }
  :host([hidden]),
  :host(:state(collapsed)),
  [hidden],
  .failed .views :is(.divider, .side, conversation-timeline),
  .failed :is(.sides, .toggle:not(.for-list)) {
    display: none !important;
  }
  .frame {
    position: absolute;
    inset: 0;
    /* Not on the host, where WebKit does not find it for a rule about a part. */
    container: explorer / size;
    display: flex;
    flex-direction: column;
    gap: 4px;
    overflow: auto;
    color: var(--oap-text-color, inherit);
    font-size: var(--oap-font-size, 13px);
    line-height: 1.45;
    --oap-height: initial;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 4px;
    min-height: 32px;
    border-radius: var(--oap-radius, 6px);
  }
  .frame:not(.open) .bar {
    align-self: flex-end;
  }
  :is(.own-background, .solid) .bar {
    box-sizing: border-box;
    padding: 3px;
    box-shadow: inset 0 0 0 1px var(--_border);
    background: var(--oap-background, var(--_surface));
    color: var(--_text);
  }
  .title {
    flex: 1 1 0;
    padding-inline: 4px;
    outline: none;
    font-size: 1.15em;
    font-weight: 600;
    text-align: match-parent;
  }
  .switch {
    gap: 2px;
    padding-inline-start: 3px;
  }
  .switch .icon:dir(rtl) {
    scale: -1 1;
  }
  .sides {
    display: flex;
    border-radius: 4px;
    box-shadow: inset 0 0 0 1px var(--_border);
  }
  .sides button {
    flex: auto;
    border-color: transparent;
  }
  .panes,
  .views,
  .main,
  .side {
    display: flex;
    flex: 1 1 0;
    gap: var(--_gap);
    min-width: 0;
  }
  .main {
    flex-direction: column;
  }
  .panes {
    min-height: 300px;
  }
  [part='list'],
  .side > * {
    flex: 1;
    height: auto;
  }
  conversation-timeline {
    flex: 0 1 var(--_timeline-size, 55%);
    min-height: 9em;
  }
  conversation-timeline[compact] {
    flex-basis: var(--_timeline-size, clamp(13.6em, 33%, 23em));
  }
  conversation-transcript {
    flex: 1 1 0;
    min-height: 170px;
  }
  /* What holds for the whole conversation is said once: its title in the bar, and its notices in the transcript. */
  :is(conversation-transcript, conversation-insights)::part(subheading),
  conversation-timeline::part(notice),
  .has-error conversation-timeline::part(error),
  .has-controls conversation-list::part(runtime),
  .has-controls.open conversation-list::part(subheading) {
    display: none;
  }

  @container explorer (width < 1120px) {
    .open:not(.listing) [part='list'],
    .for-list,
    .listing :is(.views, .title, .sides, .toggle) {
      display: none !important;
    }
    .listing .switch {
      margin-inline-end: auto;
    }
  }
  @container explorer (width >= 1120px) {
    .open [part='list'] {
      flex: 0 1 var(--_list-size, 19%);
      min-width: 200px;
    }
    .views {
      min-width: 640px;
    }
    .switch {
      display: none;
    }
  }
  @container explorer (width >= 720px) {
    .main {
      min-width: 320px;
    }
    .side {
      flex: 0 1 var(--_side-size, 38%);
      min-width: 300px;
    }
    .sides.turns,
    .side > ::part(notice),
    .has-error .side > ::part(error) {
      display: none;
    }
  }
  @container explorer (width < 720px) {
    .for-side,
    .sides:not(.turns),
    .frame:not(.side-in-front) .side,
    .side-in-front:not(.failed) :is(.main, .toggle),
    .frame:not(.listing) .switch span {
      display: none;
    }
    .turns {
      flex-basis: 100%;
    }
  }
`;

export const explorerStyles = [tokens, basics, controlStyles, layout];
