// Scrolling a table sideways, under its pinned first column. Distances are from the start edge, in either direction.

/** The most of a table's width that its first column covers. */
export const PINNED_SHARE = 0.45;
/** A column that is cut by no more than its padding counts as whole. */
const PADDING_PX = 8;

const directionOf = (scroller: HTMLElement) => (scroller.matches(':dir(rtl)') ? -1 : 1);

function measure(scroller: HTMLElement) {
  const [, ...headers] = scroller.querySelectorAll<HTMLElement>('[role=columnheader]');
  const { clientWidth, scrollWidth } = scroller;
  const columns = headers.map(({ offsetLeft, offsetWidth }) => {
    const startPx = directionOf(scroller) > 0 ? offsetLeft : scrollWidth - offsetLeft - offsetWidth;
    return { startPx, endPx: startPx + offsetWidth };
  });
  const pinnedPx = Math.min(columns.at(0)?.startPx ?? 0, clientWidth * PINNED_SHARE);
  return { columns, pinnedPx, viewPx: clientWidth, scrolledPx: Math.abs(scroller.scrollLeft) };
}

/** Sets the attributes by which the styles pin the first column and show that more follow. */
export function markOverflow(scroller: HTMLElement): void {
  const scrolledPx = Math.abs(scroller.scrollLeft);
  scroller.toggleAttribute('data-scrolled', scrolledPx > 0);
  scroller.toggleAttribute(
    'data-at-end',
    scrolledPx > 0 && scrolledPx + scroller.clientWidth >= scroller.scrollWidth - 4,
  );
}

export function revealColumn(scroller: HTMLElement, index: number): void {
  const { columns, pinnedPx, viewPx, scrolledPx } = measure(scroller);
  const { startPx = 0, endPx = 0 } = index > 0 ? columns[index - 1] : {};
  const wantedPx = Math.min(Math.max(scrolledPx, endPx - viewPx), startPx - pinnedPx);
  scroller.scrollLeft = directionOf(scroller) * Math.max(0, wantedPx);
}

/** Brings the first column that is cut off next to the pinned one. */
export function scrollOnward(scroller: HTMLElement): void {
  const { columns, pinnedPx, viewPx, scrolledPx } = measure(scroller);
  const next = columns.find(
    ({ startPx, endPx }) => endPx > scrolledPx + viewPx + PADDING_PX && startPx - pinnedPx > scrolledPx + 1,
  );
  scroller.scrollLeft = directionOf(scroller) * (next ? next.startPx - pinnedPx : scroller.scrollWidth);
}
