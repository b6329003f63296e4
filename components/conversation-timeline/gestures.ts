import { OVERVIEW_PX } from '../../src/conversation/timeline/rows.js';
import { clamp, Scale } from '../../src/conversation/timeline/scale.js';
import type { InputListeners } from './input-listeners.js';

export interface Point {
  x: number;
  y: number;
}

/** Receives the gestures. */
export interface GestureHandler {
  /** Undefined until something is drawn. */
  scale(): Scale | undefined;
  setScale(scale: Scale): void;
  scrollBy(px: number): void;
  hover(point?: Point): void;
  tap(point: Point, isTouch: boolean): void;
  doubleClick(point: Point): void;
}

/** A press that moves less than this is a click. */
const MIN_DRAG_PX = 4;
const WHEEL_LINE_PX = 16;
/** A trackpad's pinch comes as many small wheel events, and a mouse's notch as one large one, which is capped. */
const ZOOM_PER_WHEEL_PX = 0.012;
const MAX_WHEEL_PX = 40;

/** On the overview, a drag moves the part in view if it starts there, and else marks a new one. */
function overviewDrag(scale: Scale, startX: number): (x: number) => Scale {
  const whole = new Scale(scale.axis, scale.left, scale.right);
  const { fromMs, toMs } = scale.range;
  const isOnView = !scale.isWhole && startX > whole.xOf(fromMs) - MIN_DRAG_PX && startX < whole.xOf(toMs) + MIN_DRAG_PX;
  return (x) => {
    if (isOnView) return scale.panned(((x - startX) * whole.perPx) / scale.perPx);
    const endX = clamp(x, scale.left, scale.right);
    return whole.between(Math.min(startX, endX), Math.max(startX, endX));
  };
}

/** Turns the wheel, drags and pinches on the canvas into zooming and panning, and leaves the rest to the page. */
export function gestureListeners(canvas: HTMLElement, handler: GestureHandler): InputListeners {
  const pressed = new Map<number, Point>();
  let start: Point;
  let isDragging = false;
  let dragOverview: ((x: number) => Scale) | undefined;

  /** In the canvas's own pixels, whatever scale a parent gives it. */
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: ((clientX - left) * canvas.clientWidth) / width, y: ((clientY - top) * canvas.clientHeight) / height };
  };

  const pointerdown = (event: PointerEvent) => {
    const scale = handler.scale();
    if (event.button > 0 || !scale) return;
    if (event.isPrimary) pressed.clear();
    pressed.set(event.pointerId, (start = pointOf(event)));
    isDragging = pressed.size > 1;
    dragOverview = start.y < OVERVIEW_PX && !isDragging ? overviewDrag(scale, start.x) : undefined;
    // An event that had to wait for this code has no `currentTarget`, and its pointer may be gone.
    if (event.isTrusted && event.currentTarget) canvas.setPointerCapture(event.pointerId);
  };

  const pointermove = (event: PointerEvent) => {
    const point = pointOf(event);
    const last = pressed.get(event.pointerId);
    const scale = handler.scale();
    if (!last || !scale) return handler.hover(point);
    isDragging ||= Math.hypot(point.x - start.x, point.y - start.y) > MIN_DRAG_PX;
    if (!isDragging) return;
    pressed.set(event.pointerId, point);
    const other = [...pressed.values()].find((finger) => finger !== point);
    if (dragOverview) handler.setScale(dragOverview(point.x));
    else if (other) {
      const spread = ({ x, y }: Point) => Math.hypot(x - other.x, y - other.y) || 1;
      handler.setScale(
        scale.zoomed(spread(point) / spread(last), (last.x + other.x) / 2).panned((last.x - point.x) / 2),
      );
    } else {
      handler.setScale(scale.panned(last.x - point.x));
      // For touch the browser does the vertical scrolling, which then carries on into the page.
      if (event.pointerType !== 'touch') handler.scrollBy(last.y - point.y);
    }
  };

  const pointerup = (event: PointerEvent) => {
    const scale = handler.scale();
    if (!pressed.delete(event.pointerId) || isDragging || !scale) return;
    if (!dragOverview) return handler.tap(start, event.pointerType === 'touch');
    const atMs = new Scale(scale.axis, scale.left, scale.right).timeAt(start.x);
    handler.setScale(scale.panned(scale.xOf(atMs) - (scale.left + scale.right) / 2));
  };

  const wheel = (event: WheelEvent) => {
    const scale = handler.scale();
    if (!scale) return;
    const unitPx = event.deltaMode === 0 ? 1 : WHEEL_LINE_PX;
    const [acrossPx, downPx] = [event.deltaX * unitPx, event.deltaY * unitPx];
    let next;
    if (event.ctrlKey || event.metaKey) {
      const factor = Math.exp(-clamp(downPx, -MAX_WHEEL_PX, MAX_WHEEL_PX) * ZOOM_PER_WHEEL_PX);
      next = scale.zoomed(factor, Math.max(pointOf(event).x, scale.left));
    } else if (!scale.isWhole && (event.shiftKey || Math.abs(acrossPx) > Math.abs(downPx))) {
      next = scale.panned(acrossPx || downPx);
    } else return;
    event.preventDefault();
    handler.setScale(next);
  };

  return {
    pointerdown,
    pointermove,
    pointerup,
    pointercancel: ({ pointerId }) => pressed.delete(pointerId),
    pointerleave: () => handler.hover(),
    dblclick: (event) => handler.doubleClick(pointOf(event)),
    wheel,
  };
}
