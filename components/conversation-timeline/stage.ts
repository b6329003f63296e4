import type { Conversation } from '../../src/conversation/model/conversation.js';
import type { Matches } from '../../src/conversation/search/search.js';
import { hitTest } from '../../src/conversation/timeline/hit-test.js';
import { hitsOf, NO_SEARCH } from '../../src/conversation/timeline/hits.js';
import { LayoutFollower } from '../../src/conversation/timeline/layout-follower.js';
import type { TimelineLayout } from '../../src/conversation/timeline/layout.js';
import { linksOf, type Link } from '../../src/conversation/timeline/links.js';
import type { Scale } from '../../src/conversation/timeline/scale.js';
import type { CanvasGeometry, Target } from '../../src/conversation/timeline/geometry.js';
import { ViewState } from '../../src/conversation/timeline/view-state.js';
import type { Locale } from '../../src/text/locale.js';
import { nextFrame } from '../../src/async/scheduler.js';
import { watchDisplay } from '../shared/host/display.js';
import { watchSize } from '../shared/host/observers.js';
import { isPrinting } from '../shared/host/printing.js';
import { listenForGestures, type GestureTarget, type Point } from './gestures.js';
import { listenForKeys, type KeyTarget } from './keys.js';
import { paint } from './paint.js';
import { Pen, readPalette, type Palette } from './pen.js';
import { showTooltip, spokenText } from './tooltip.js';

/** What the stage shows. */
export interface Content {
  conversation: Conversation;
  /** The selected step's id. */
  step: string;
  matches?: Matches;
  locale: Locale;
  zone?: string;
}

export interface StageHost {
  /** The reader picked a step, or none with ''. */
  select(id: string): void;
  crash(error: unknown): void;
}

/** How far beside a mark a click still hits it. */
const MOUSE_REACH_PX = 5;
const FINGER_REACH_PX = 14;

function make<Tag extends 'div' | 'canvas'>(tag: Tag, className: string, ...children: Node[]) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** The canvas, with its zoom, scroll and selection. It paints by itself, so that a pan or a hover renders no template. */
export class Stage implements GestureTarget, KeyTarget {
  readonly #pen = new Pen(make('canvas', ''));
  /** As high as all rows. The canvas sticks to the top of it, so that the browser does the scrolling. */
  readonly #sheet = make('div', '', this.#pen.canvas);
  readonly #scroller = make('div', 'scroller', this.#sheet);
  readonly #tooltip = make('div', 'tooltip');
  readonly #announcer = make('div', 'visually-hidden');
  readonly root = make('div', 'stage', this.#scroller, this.#tooltip, this.#announcer);

  #view = new ViewState();
  #content?: Content;
  readonly #follower = new LayoutFollower(
    (layout) => this.#adopt(layout),
    (error) => this.host.crash(error),
  );
  #painting?: Promise<void>;
  #adoptedRevision = -1;
  /** Undefined when the size and the colours must be read again. */
  #look?: { palette: Palette; ratio: number };
  #hits = NO_SEARCH;
  #selected = -1;
  #links: Link[] = [];
  #revealedId = '';
  /** Where the reader last went: a subagent, or one of several steps with the same id. */
  #reached?: Target;
  #pointer?: Point;
  #knownScrollTop = 0;

  constructor(readonly host: StageHost) {
    const scroller = this.#scroller;
    Object.assign(scroller, { tabIndex: 0, role: 'application', dir: 'ltr' });
    Object.assign(this.#tooltip, { hidden: true, role: 'tooltip' });
    this.#announcer.role = 'status';
    listenForGestures(this.#pen.canvas, this);
    listenForKeys(scroller, this);
    scroller.addEventListener('scroll', () => {
      if (scroller.scrollTop === this.#knownScrollTop) return;
      this.#view.scrollTop = this.#knownScrollTop = scroller.scrollTop;
      this.#repaint();
    });
  }

  /** Follows the size, the screen's density and forced colours until `signal` aborts. */
  watch(signal: AbortSignal): void {
    const remeasure = () => {
      this.#look = undefined;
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
    this.#content = content;
    if (!content) return;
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
    this.#reached = this.#pointer = undefined;
    this.#hits = NO_SEARCH;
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

  scene(): CanvasGeometry | undefined {
    const { scene } = this.#view;
    return scene && { ...scene, isHit: this.#hits.isHit };
  }

  scale(): Scale | undefined {
    return this.#view.scene?.scale;
  }

  setScale(scale: Scale): void {
    this.#view.setScale(scale);
    this.hover();
  }

  /** Around the selection if that is in view, and else around the middle. 0 shows everything. */
  zoomBy(factor: number): void {
    const { scale, layout } = this.scene() ?? {};
    if (!scale) return;
    const x = scale.xOf(this.#reached?.strand?.fromMs ?? layout!.conversation.steps.timeMs[this.#selected]);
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
    if (this.#reached?.strand) return this.#reached;
    // Keys can come faster than frames, so this does not wait for the next one.
    this.#findSelected();
    return this.#selected < 0 ? undefined : { step: this.#selected };
  }

  moveTo(target?: Target): void {
    this.#reached = target;
    if (target?.strand) this.#view.reveal(target);
    else this.host.select(target ? this.#view.layout!.conversation.idOf(target.step!) : '');
    // Picking the selected id again causes no update. Still reveal it: it may be out of view, or another step with that id.
    if (!target?.strand && this.#content?.step === this.#revealedId) this.#revealedId = '';
    this.hover();
  }

  activate(target: Target): void {
    this.#reached = target;
    this.#view.toggle(target.strand!);
    this.hover();
  }

  #adopt(layout: TimelineLayout): void {
    const { revision } = layout.conversation;
    const hasNewSteps = layout !== this.#view.layout || revision !== this.#adoptedRevision;
    this.#adoptedRevision = revision;
    if (layout !== this.#view.layout) this.#reached = undefined;
    this.#view.layout = layout;
    this.#look = undefined;
    // New steps arrive in a task that this view has to itself. In the next frame, all views would paint together.
    if (hasNewSteps || isPrinting()) this.#paintNow();
    else this.#repaint();
  }

  #targetAt({ x, y }: Point, reachPx = MOUSE_REACH_PX): Target | undefined {
    const scene = this.scene();
    return scene && hitTest(scene, x, y, reachPx);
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
    const reached = this.#reached?.step;
    let step = -1;
    if (id && layout)
      step =
        reached !== undefined && layout.conversation.idOf(reached) === id ? reached : layout.conversation.indexOf(id);
    this.#selected = layout?.has(step) ? step : -1;
  }

  /** Reads what can change without the reader: the size, the colours, the hits and the selection's relations. */
  #measure({ matches, conversation }: Content, layout: TimelineLayout): { palette: Palette; ratio: number } {
    const scroller = this.#scroller;
    this.#view.update(layout, scroller.clientWidth, scroller.clientHeight);
    this.#hits = hitsOf(conversation, layout.conversation === conversation ? matches : undefined, this.#hits);
    const parentScale = scroller.getBoundingClientRect().width / scroller.offsetWidth || 1;
    return { palette: readPalette(scroller), ratio: devicePixelRatio * (Math.round(parentScale * 100) / 100) };
  }

  #paint(content: Content): void {
    const { locale, zone, step: id } = content;
    const view = this.#view;
    const { layout } = view;
    if (!layout) return;
    const isRemeasured = !this.#look;
    const { palette, ratio } = (this.#look ??= this.#measure(content, layout));
    if (!view.scene) return;

    this.#findSelected();
    const selected = this.#selected;
    const isNewSelection = selected >= 0 && id !== this.#revealedId;
    if (isRemeasured || isNewSelection) this.#links = selected >= 0 ? linksOf(layout, selected) : [];
    if (isNewSelection) {
      view.reveal({ step: selected });
      if (this.#reached?.strand) this.#reached = undefined;
    }
    if (isNewSelection || !id) this.#revealedId = id;

    const scene = this.scene()!;
    const pointer = this.#pointer;
    const hovered = pointer && this.#targetAt(pointer);
    const strandReached = this.#reached?.strand && this.#reached;
    const pen = this.#pen;
    pen.clear(view.widthPx, view.heightPx, ratio, palette.fontFamily);
    const { hitStreams } = this.#hits;
    paint({
      ...scene,
      pen,
      palette,
      locale,
      zone,
      selected,
      links: this.#links,
      hitStreams,
      pointed: [hovered, strandReached],
    });

    this.#sheet.style.height = `${Math.max(scene.rows.bottom, view.heightPx)}px`;
    if (isRemeasured || scene.scrollTop !== this.#knownScrollTop) this.#scroller.scrollTop = scene.scrollTop;
    view.scrollTop = scene.scrollTop;
    this.#knownScrollTop = this.#scroller.scrollTop;
    pen.canvas.className = hovered && !hovered.idleMs ? 'on-target' : scene.scale.isWhole ? '' : 'pannable';
    if (hovered) showTooltip(this.#tooltip, { scene, locale, zone }, hovered, pointer);
    else this.#tooltip.hidden = true;
    const spoken = strandReached ?? (selected < 0 ? undefined : { step: selected });
    const text = spoken ? spokenText({ scene, locale, zone }, spoken) : '';
    if (text !== this.#announcer.textContent) this.#announcer.textContent = text;
  }
}
