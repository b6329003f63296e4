import type { Excerpt } from '../../src/conversation/excerpt/excerpt.js';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import type { Matches } from '../../src/conversation/search/search.js';
import { snapshotMatches, NO_SEARCH } from '../../src/conversation/timeline/match-snapshot.js';
import { LayoutFollower } from '../../src/conversation/timeline/layout-follower.js';
import type { TimelineLayout } from '../../src/conversation/timeline/layout.js';
import type { Link } from '../../src/conversation/timeline/links.js';
import type { Scale } from '../../src/conversation/timeline/scale.js';
import type { CanvasGeometry, Target } from '../../src/conversation/timeline/geometry.js';
import { ViewState } from '../../src/conversation/timeline/view-state.js';
import type { Locale } from '../../src/text/locale.js';
import { nextFrame } from '../../src/async/scheduler.js';
import { watchDisplay } from '../shared/host/display.js';
import { watchSize } from '../shared/host/watch-size.js';
import { isPrinting } from '../shared/host/printing.js';
import type { GestureHandler, Point } from './gestures.js';
import { INTERACTION_CODE, listenForInput } from './interaction-code.js';
import type { KeyHandler } from './keys.js';
import { paint } from './paint.js';
import { paletteProbes, Pen, readPalette, type Palette } from './pen.js';

/** What the stage shows. */
export interface Content {
  conversation: Conversation;
  /** The selected step's id. */
  step: string;
  /** When this changes, the selected step is brought back into view. */
  returnsToStep: number;
  isCompact: boolean;
  excerpt?: Excerpt;
  matches?: Matches;
  locale: Locale;
  zone?: string;
}

export interface StageHost {
  /** The reader picked a step, or none with ''. */
  select(id: string): void;
  /** Fetches `INTERACTION_CODE`, and shows the content again once that has arrived. */
  loadInteraction(): Promise<unknown>;
  onFirstInput(): void;
  crash(error: unknown): void;
}

/** How far beside a mark a click still hits it. */
const MOUSE_REACH_PX = 5;
const FINGER_REACH_PX = 14;
/** The widget's font size for which the canvas is laid out. Any other scales the whole canvas. */
const BASE_FONT_PX = 13;

function make<Tag extends 'div' | 'canvas'>(tag: Tag, className: string, ...children: Node[]) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** The canvas, with its zoom, scroll and selection. It paints by itself, so that a pan or a hover renders no template. */
export class Stage implements GestureHandler, KeyHandler {
  readonly #pen = new Pen(make('canvas', ''));
  /** As high as all rows. The canvas sticks to the top of it, so that the browser does the scrolling. */
  readonly #sheet = make('div', '', this.#pen.canvas);
  readonly #scroller = make('div', 'scroller', this.#sheet);
  readonly #tooltip = make('div', 'tooltip');
  readonly #announcer = make('div', 'visually-hidden');
  readonly #probes = make('div', '', ...paletteProbes());
  readonly root = make('div', 'stage', this.#scroller, this.#tooltip, this.#announcer, this.#probes);

  #view = new ViewState();
  #content?: Content;
  readonly #follower = new LayoutFollower(
    (layout) => this.#adopt(layout),
    (error) => this.host.crash(error),
  );
  #painting?: Promise<void>;
  #adoptedRevision = -1;
  /** Undefined when the size and the colours must be read again. */
  #appearance?: { palette: Palette; pixelRatio: number };
  #fontScale = 1;
  #matches = NO_SEARCH;
  #selected = -1;
  #links: Link[] = [];
  /** The selected id that was last brought into view, so that the reader can then pan away from it. */
  #revealedId = '';
  /**
   * What the reader last moved to. The step's id alone is not enough: it can be a subagent, and steps can share an id.
   */
  #lastTarget?: Target;
  #pointer?: Point;
  /** The scroll that the last paint set, to tell it from the reader's own scrolling. */
  #knownScrollTop = 0;

  constructor(readonly host: StageHost) {
    const scroller = this.#scroller;
    Object.assign(scroller, { tabIndex: 0, role: 'application', dir: 'ltr' });
    Object.assign(this.#tooltip, { hidden: true, role: 'tooltip' });
    this.#announcer.role = 'status';
    const { canvas } = this.#pen;
    listenForInput(
      { canvas, focusable: scroller },
      () => host.loadInteraction(),
      () => {
        host.onFirstInput();
        const { gestureListeners, keyListeners } = INTERACTION_CODE.module;
        return { ...gestureListeners(canvas, this), ...keyListeners(this) };
      },
    );
    scroller.addEventListener('scroll', () => {
      if (scroller.scrollTop === this.#knownScrollTop) return;
      this.#view.scrollTop = this.#knownScrollTop = scroller.scrollTop;
      this.#repaint();
    });
  }

  /** Follows the size, the screen's density and forced colours until `signal` aborts. */
  watch(signal: AbortSignal): void {
    const remeasure = () => {
      this.#appearance = undefined;
      this.#repaint();
    };
    const scroller = this.#scroller;
    const isResized = () =>
      scroller.clientWidth !== this.#view.widthPx || scroller.clientHeight !== this.#view.heightPx;
    watchSize(scroller, () => isResized() && remeasure(), signal);
    watchDisplay(remeasure, signal);
    remeasure();
  }

  /** Undefined stops all drawing. */
  show(content?: Content): void {
    const before = this.#content;
    this.#content = content;
    if (!content) return;
    if (before && (content.returnsToStep !== before.returnsToStep || content.isCompact !== before.isCompact)) {
      this.#revealedId = '';
    }
    this.#view.setCompact(content.isCompact);
    const { conversation, locale } = content;
    if (isPrinting()) return this.#follower.followAtOnce(conversation);
    this.#scroller.ariaLabel = locale.msg(
      'Timeline. Arrow keys move between steps and lanes, Enter expands a subagent, plus and minus zoom.',
    );
    this.#follower.follow(conversation);
  }

  /** Drops the document, and keeps the zoom and the scroll for the next one. */
  release(): void {
    this.show();
    this.#follower.follow(undefined);
    this.#lastTarget = this.#pointer = undefined;
    this.#matches = NO_SEARCH;
    this.#links = [];
    this.#pen.canvas.width = 0;
    this.#tooltip.hidden = true;
    this.#view.update(undefined, 0, 0);
  }

  /** Drops the zoom and the scroll too, for another conversation. */
  reset(): void {
    this.release();
    this.#view = new ViewState();
    this.#revealedId = '';
  }

  /** Resolves when what was last shown is on the canvas. */
  async drawn(): Promise<void> {
    await this.#follower.work;
    await this.#painting;
  }

  geometry(): CanvasGeometry | undefined {
    const { geometry } = this.#view;
    return geometry && { ...geometry, isMatch: this.#matches.isMatch };
  }

  scale(): Scale | undefined {
    return this.#view.geometry?.scale;
  }

  setScale(scale: Scale): void {
    this.#view.setScale(scale);
    this.hover();
  }

  /** Zooms around the selection if that is in view, and else around the middle. A factor of 0 shows everything. */
  zoomBy(factor: number): void {
    const { scale, layout } = this.geometry() ?? {};
    if (!scale) return;
    const x = scale.xOf(this.#lastTarget?.strand?.fromMs ?? layout!.conversation.steps.timeMs[this.#selected]);
    this.setScale(scale.zoomed(factor, x >= scale.left && x <= scale.right ? x : (scale.left + scale.right) / 2));
  }

  scrollBy(px: number): void {
    this.#view.scrollTop += px;
  }

  hover(point?: Point): void {
    this.#pointer = point;
    this.#repaint();
  }

  tap(point: Point, isTouch: boolean): void {
    const target = this.#targetAt(point, isTouch ? FINGER_REACH_PX : MOUSE_REACH_PX);
    if (target?.strand) this.activate(target);
    else if (target?.step !== undefined) this.moveTo({ step: target.step });
  }

  doubleClick(point: Point): void {
    const scale = this.scale();
    if (scale && !this.#targetAt(point)?.strand) this.setScale(scale.zoomed(4, Math.max(point.x, scale.left)));
  }

  cursor(): Target | undefined {
    if (this.#lastTarget?.strand) return this.#lastTarget;
    // Keys can come faster than frames, so this does not wait for the next one.
    this.#findSelected();
    return this.#selected < 0 ? undefined : { step: this.#selected };
  }

  moveTo(target?: Target): void {
    this.#lastTarget = target;
    if (target?.strand) this.#view.reveal(target);
    else this.host.select(target ? this.#view.layout!.conversation.idOf(target.step!) : '');
    // Picking the selected id again causes no update. Still reveal it: it may be out of view, or another step with that id.
    if (!target?.strand && this.#content?.step === this.#revealedId) this.#revealedId = '';
    this.hover();
  }

  activate(target: Target): void {
    this.#lastTarget = target;
    this.#view.toggle(target.strand!);
    this.hover();
  }

  #adopt(layout: TimelineLayout): void {
    const { revision } = layout.conversation;
    const hasNewSteps = layout !== this.#view.layout || revision !== this.#adoptedRevision;
    this.#adoptedRevision = revision;
    if (layout !== this.#view.layout) this.#lastTarget = undefined;
    this.#view.layout = layout;
    this.#appearance = undefined;
    // New steps arrive in a task that this view has to itself. In the next frame, all views would paint together.
    if (hasNewSteps || isPrinting()) this.#paintNow();
    else this.#repaint();
  }

  #targetAt({ x, y }: Point, reachPx = MOUSE_REACH_PX): Target | undefined {
    const geometry = this.geometry();
    return geometry && INTERACTION_CODE.module.hitTest(geometry, x, y, reachPx);
  }

  #repaint(): void {
    if (!this.#content) return;
    this.#painting ??= nextFrame()
      .then(() => {
        this.#painting = undefined;
        this.#paintNow();
      })
      .catch((error) => this.host.crash(error));
  }

  #paintNow(): void {
    if (this.#content) this.#paint(this.#content);
  }

  #findSelected(): void {
    const { layout } = this.#view;
    const id = this.#content?.step;
    const reached = this.#lastTarget?.step;
    let step = -1;
    if (id && layout)
      step =
        reached !== undefined && layout.conversation.idOf(reached) === id ? reached : layout.conversation.indexOf(id);
    this.#selected = layout?.has(step) ? step : -1;
  }

  /** Reads what can change without the reader: the size, the colours, the matches and the selection's relations. */
  #measure({ matches, conversation }: Content, layout: TimelineLayout): { palette: Palette; pixelRatio: number } {
    const scroller = this.#scroller;
    this.#fontScale = parseFloat(getComputedStyle(this.root).fontSize) / BASE_FONT_PX || 1;
    scroller.style.setProperty('--_font-scale', String(this.#fontScale));
    this.#view.update(layout, scroller.clientWidth, scroller.clientHeight);
    this.#matches = snapshotMatches(
      conversation,
      layout.conversation === conversation ? matches : undefined,
      this.#matches,
    );
    const parentScale = scroller.getBoundingClientRect().width / scroller.offsetWidth || 1;
    return { palette: readPalette(this.#probes), pixelRatio: devicePixelRatio * (Math.round(parentScale * 100) / 100) };
  }

  #paint(content: Content): void {
    const { locale, zone, step: id } = content;
    const view = this.#view;
    const { layout } = view;
    if (!layout) return;
    const isRemeasured = !this.#appearance;
    const { palette, pixelRatio } = (this.#appearance ??= this.#measure(content, layout));
    if (!view.geometry) return;
    view.frameExcerpt(content.excerpt);

    this.#findSelected();
    const selected = this.#selected;
    const isNewSelection = selected >= 0 && id !== this.#revealedId;
    const interaction = INTERACTION_CODE.isLoaded ? INTERACTION_CODE.module : undefined;
    if (isRemeasured || isNewSelection) this.#links = (selected >= 0 && interaction?.linksOf(layout, selected)) || [];
    if (isNewSelection) {
      view.reveal({ step: selected });
      if (this.#lastTarget?.strand) this.#lastTarget = undefined;
    }
    if (isNewSelection || !id) this.#revealedId = id;

    const geometry = this.geometry()!;
    const pointer = this.#pointer;
    const hovered = pointer && this.#targetAt(pointer);
    const strandReached = this.#lastTarget?.strand && this.#lastTarget;
    const pen = this.#pen;
    pen.clear(view.widthPx, view.heightPx, pixelRatio, palette.fontFamily);
    const { streamsWithMatch } = this.#matches;
    paint(
      {
        ...geometry,
        pen,
        palette,
        locale,
        zone,
        selected,
        links: this.#links,
        excerptRange: content.excerpt?.range,
        streamsWithMatch,
        pointed: [hovered, strandReached],
      },
      interaction?.paintSelection,
    );

    this.#sheet.style.height = `${Math.max(geometry.rows.bottom, view.heightPx)}px`;
    if (isRemeasured || geometry.scrollTop !== this.#knownScrollTop) this.#scroller.scrollTop = geometry.scrollTop;
    view.scrollTop = geometry.scrollTop;
    this.#knownScrollTop = this.#scroller.scrollTop;
    pen.canvas.className = hovered && !hovered.idleMs ? 'on-target' : geometry.scale.isWhole ? '' : 'pannable';
    if (hovered) interaction?.showTooltip(this.#tooltip, { geometry, locale, zone }, hovered, pointer, this.#fontScale);
    else this.#tooltip.hidden = true;
    const spoken = strandReached ?? (selected < 0 ? undefined : { step: selected });
    const text = (spoken && interaction?.spokenText({ geometry, locale, zone }, spoken)) ?? '';
    if (text !== this.#announcer.textContent) this.#announcer.textContent = text;
  }
}
