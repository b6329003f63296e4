// The iframe page's script. It is a classic script, since a frame with an opaque origin cannot load modules.

/** The URL cannot set these, so the page's data always comes from the gateway that served it. */
const ATTRIBUTES_NOT_FROM_URL = ['endpoint', 'src'];

async function show(tag: string, scriptUrl: string): Promise<void> {
  const main = document.querySelector('main')!;
  const notice = document.querySelector('#notice')!;
  const parameters = new Map(
    [...new URLSearchParams(location.search)].map(([name, value]) => [name.toLowerCase(), value]),
  );
  const root = document.documentElement;
  root.lang = parameters.get('lang') ?? navigator.language;
  root.dataset.theme = parameters.get('theme')?.trim().toLowerCase() ?? 'auto';
  notice.remove();
  try {
    await import(new URL(`${tag}.js`, scriptUrl).href);
  } catch {
    notice.textContent = 'The widget could not be loaded. Reload the page.';
    return main.append(notice);
  }

  const widget = document.createElement(tag);
  const { observedAttributes } = widget.constructor as unknown as { observedAttributes: string[] };
  for (const [name, value] of parameters) {
    if (observedAttributes.includes(name) && !ATTRIBUTES_NOT_FROM_URL.includes(name)) widget.setAttribute(name, value);
  }
  widget.setAttribute('endpoint', new URL('../oap', scriptUrl).href);
  main.append(widget);
  reportHeight(main, widget);
}

/**
 * Tells the parent page how tall the widget wants to be. The widget is stretched to fill the frame, so the stretching
 * is switched off while it is measured.
 */
function reportHeight(main: HTMLElement, widget: HTMLElement): void {
  let reportedPx: number | undefined;
  const report = () =>
    requestAnimationFrame(() => {
      main.classList.add('measuring');
      const heightPx = Math.ceil(main.getBoundingClientRect().height);
      main.classList.remove('measuring');
      // A height tells nothing about the data, so any parent that may frame the page may hear it.
      if (heightPx !== reportedPx) parent.postMessage({ type: 'oap-agent-widgets:height', heightPx }, '*');
      reportedPx = heightPx;
    });
  new ResizeObserver(report).observe(widget);
  widget.addEventListener('oap-status', report);
}

const script = document.currentScript as HTMLScriptElement;
// Without allow-same-origin every request would be refused, so the notice stays.
if (origin !== 'null') void show(script.dataset.widget!, script.src);

export {};
