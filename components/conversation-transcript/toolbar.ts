import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { verificationOf } from '../../src/conversation/model/verification.js';
import { searchWarning } from '../../src/conversation/search/search-warning.js';
import { streamTitle } from '../../src/conversation/model/vocabulary.js';
import { streamsWithin } from '../../src/conversation/transcript/rows.js';
import { str } from '../../src/text/locale.js';
import type { ViewHost } from '../shared/conversation/conversation-view.js';
import { CHEVRON_DOWN, CHEVRON_LEFT, CHEVRON_UP, icon, SEARCH } from '../shared/ui/icons.js';
import type { RowContext } from './context.js';
import { BRANCH } from './icons.js';
import { streamTokens } from './stream-views.js';

/** Which rows are shown, unless a filter is set: a stream's, or the list of streams. */
export interface Place {
  /** The first stream when absent. */
  streamName?: string;
  /** Set for a list of streams: the id of the step that started them, or '' for all. */
  listedOpenerId?: string;
}

function countText({ locale, matches, selectedStep }: RowContext): string {
  if (!matches) return '';
  const count = locale.number(matches.count);
  if (!matches.done) return locale.msg(str`${count} so far…`);
  if (matches.count === 0) return locale.msg('No matches');
  if (matches.has(selectedStep)) {
    return locale.msg(str`${locale.number(matches.hits.indexOf(selectedStep) + 1)} of ${count}`);
  }
  return locale.plural(matches.count, locale.msg(str`${count} match`), locale.msg(str`${count} matches`));
}

/** A bare model call inside a tool is listed with the subagents, but is not counted as one. */
function otherStreams({ locale, conversation: { streams }, excerpt }: RowContext): { name: string; count: number } {
  const others = streamsWithin([...streams.keys()].slice(1), excerpt);
  const subagents = others.filter((stream) => streams[stream].role === 'child').length;
  return subagents > 0
    ? { name: locale.msg('Subagents'), count: subagents }
    : { name: locale.msg('Other streams'), count: others.length };
}

export function streamsButton(context: RowContext) {
  const { name, count } = otherStreams(context);
  if (count === 0) return nothing;
  return html`<button class="subagents" title=${name} @click=${() => context.actions.listStreams(-1)}>
    ${icon(BRANCH)}<span class="wide-only">${name}</span>
    <span class="muted">${context.locale.number(count)}</span>
  </button>`;
}

export function renderToolbar(context: RowContext, host: ViewHost, goToHit: (step: number) => void) {
  const { locale, search, filter, matches, selectedStep } = context;
  const move = (direction: 'next' | 'previous') => {
    if (matches?.count) goToHit(matches[direction](selectedStep));
  };
  const pickFrom = (name: 'search' | 'only') => (event: Event) => {
    host.pick({ [name]: (event.target as HTMLInputElement).value });
    // Puts the field back if the page prevented the change.
    host.requestUpdate();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === 'Enter') move(event.shiftKey ? 'previous' : 'next');
    else if (event.key === 'Escape' && search) host.pick({ search: '' });
    else return;
    event.preventDefault();
  };
  const moveButton = (direction: 'next' | 'previous', label: string, path: string) =>
    html`<button
      class="quiet ${direction}"
      title=${label}
      aria-label=${label}
      ?disabled=${!matches?.count}
      @click=${() => move(direction)}
    >
      ${icon(path)}
    </button>`;
  const filters = [
    ['', locale.msg('All steps')],
    ['failures', locale.msg('Failures')],
    ['messages', locale.msg('Messages')],
    ['tools', locale.msg('Tools')],
  ];

  return html`<div class="toolbar" part="toolbar">
      <div class="search">
        ${icon(SEARCH)}
        <input
          type="search"
          dir="auto"
          spellcheck="false"
          autocomplete="off"
          placeholder=${locale.msg('Search')}
          aria-label=${locale.msg('Search this conversation')}
          aria-describedby="coverage"
          .value=${live(search)}
          @input=${pickFrom('search')}
          @keydown=${onKeyDown}
        />
      </div>
      <select aria-label=${locale.msg('Show only')} @change=${pickFrom('only')}>
        ${filters.map(([value, label]) => html`<option value=${value} .selected=${live(value === filter)}>${label}</option>`)}
      </select>
      ${streamsButton(context)}
    </div>
    <div class="hits ${matches ? '' : 'unused'}">
      <span class="count" role="status" aria-busy=${matches?.done === false}>${countText(context)}</span>
      ${matches ? moveButton('previous', locale.msg('Previous match'), CHEVRON_UP) : nothing}
      ${matches ? moveButton('next', locale.msg('Next match'), CHEVRON_DOWN) : nothing}
      <span id="coverage" class="muted" ?hidden=${!search.trim()}>
        ${locale.msg('Search covers the 2,000-byte previews, not full texts.')}
      </span>
    </div>
    ${caveats(context).map((text) => html`<p class="caveat muted" role="status">${text}</p>`)}`;
}

function caveats({ locale, lacksSearchCode, conversation, step, selectedStep, excerpt }: RowContext): string[] {
  const absent = excerpt
    ? locale.msg('The selected step is outside the excerpt.')
    : locale.msg('The selected step is not in this conversation.');
  return [
    verificationOf(locale, conversation).warning,
    searchWarning(locale, lacksSearchCode),
    step && selectedStep < 0 && conversation.complete && absent,
  ].filter((text): text is string => !!text);
}

/** Says where the reader is, once that is not the main stream, and leads back. */
export function renderPlaceBar(context: RowContext, { listedOpenerId }: Place, stream: number, goBack: () => void) {
  const { locale, filter } = context;
  const isList = listedOpenerId !== undefined;
  if (filter || (stream === 0 && !isList)) return nothing;
  const canGoBack = isList || (context.excerpt ?? context.conversation).stepsOf(0).length > 0;
  return html`<div class="place">
    <button class="back" ?hidden=${!canGoBack} @click=${goBack}>${icon(CHEVRON_LEFT)}${locale.msg('Back')}</button>
    <bdi class="ellipsis"
      >${isList ? otherStreams(context).name : streamTitle(locale, context.conversation, stream)}</bdi
    >
    ${isList ? nothing : streamTokens(context, stream)}
  </div>`;
}
