// What a widget takes from the page around it: the language, and whether it is light or dark.
import { ancestorsOf } from './ancestors.js';

export type Theme = 'light' | 'dark';

export interface HostLook {
  lang: string;
  /** What `theme="auto"` comes to. */
  theme: Theme;
  /** The theme that the inherited text colour suits. A widget in the other one paints its own background. */
  inheritedTheme: Theme;
  /** `--oap-background` is one opaque colour, so tooltips and menus can have it too. */
  isSolid?: boolean;
  /** Changes with the properties that a canvas is painted from. */
  canvasStyle?: string;
}

const THEME_ATTRIBUTES = ['data-theme', 'data-color-mode', 'data-bs-theme', 'data-md-color-scheme'];
const CANVAS_PROPERTIES = ['text-color', 'background', 'grid-color', 'font-size'];
const SYSTEM_DARK = '(prefers-color-scheme: dark)';

function declaredTheme(element: Element): Theme | undefined {
  const said = THEME_ATTRIBUTES.map((name) => element.getAttribute(name));
  if (said.includes('dark') || said.includes('slate') || element.matches('.theme-dark,html.dark')) return 'dark';
  return said.includes('light') || element.matches('.theme-light') ? 'light' : undefined;
}

function isLight(color: string): boolean {
  const [first = 0, green = 0, blue = 0] =
    color
      .replace(/^color\(\S+/, '')
      .match(/[\d.]+/g)
      ?.map(Number) ?? [];
  if (/^(ok)?l/.test(color)) return first > (color.startsWith('ok') ? 0.6 : 55);
  return 0.3 * first + 0.59 * green + 0.11 * blue > (color.startsWith('rgb') ? 140 : 0.55);
}

function isUnstyled(element: Element): boolean {
  const { color, backgroundColor, colorScheme } = getComputedStyle(element);
  return color === 'rgb(0, 0, 0)' && backgroundColor === 'rgba(0, 0, 0, 0)' && colorScheme === 'normal';
}

export function readHostLook(widget: Element): HostLook {
  const around = [widget, ...ancestorsOf(widget)];
  const style = getComputedStyle(widget);
  const values = CANVAS_PROPERTIES.map((name) => style.getPropertyValue(`--oap-${name}`));
  const [text, background] = values;
  // The theme's styles copy the text colour to `stop-color`, and the background to `flood-color`.
  const inheritedTheme = isLight(text ? style.stopColor : style.color) ? 'dark' : 'light';
  const isSolid = CSS.supports('color', background) && !/rgba|\//.test(style.floodColor);
  const backgroundTheme = isSolid ? (isLight(style.floodColor) ? 'light' : 'dark') : undefined;
  const ownTheme = text ? inheritedTheme : backgroundTheme;
  const followsDarkSystem = () => matchMedia(SYSTEM_DARK).matches && around.every(isUnstyled);
  return {
    lang: around.find((element) => element.hasAttribute('lang'))?.getAttribute('lang') || 'en',
    theme: ownTheme ?? around.map(declaredTheme).find(Boolean) ?? (followsDarkSystem() ? 'dark' : inheritedTheme),
    inheritedTheme,
    isSolid,
    canvasStyle: values.join(),
  };
}

const listeners = new Set<() => void>();
let observer: MutationObserver | undefined;
let watching: AbortController | undefined;

function notify(): void {
  for (const listener of listeners) listener();
}

/** A page that fades between its themes reaches the new text colour only at the end. */
function afterFade({ propertyName, target }: TransitionEvent): void {
  if (propertyName === 'color' && (target === document.body || target === document.documentElement)) notify();
}

/** Calls `listener` whenever the look may have changed, until `signal` aborts. One observer serves all widgets. */
export function watchHostLook(widget: Element, listener: () => void, signal: AbortSignal): void {
  if (!observer) {
    observer = new MutationObserver(notify);
    watching = new AbortController();
    matchMedia(SYSTEM_DARK).addEventListener('change', notify, watching);
    document.addEventListener('transitionend', afterFade, watching);
  }
  const attributeFilter = ['lang', 'class', 'style', ...THEME_ATTRIBUTES];
  for (const element of [widget, ...ancestorsOf(widget)]) observer.observe(element, { attributeFilter });
  listeners.add(listener);
  signal.addEventListener('abort', () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    observer?.disconnect();
    watching?.abort();
    // An aborted controller holds a stack trace, which would keep the last widget and its data in memory.
    observer = watching = undefined;
  });
}
