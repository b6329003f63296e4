// The iframe page's script. It is a classic script, since a frame with an opaque origin cannot load modules.

/** The URL cannot set these, so the page's data always comes from the gateway that served it. */
const ATTRIBUTES_NOT_FROM_URL = ['endpoint', 'src'];
/** The statuses of the page for a share link that is wrong, changed or expired. */
const LINK_FAULTS = [400, 403, 410];

function inputsInUrl(): Map<string, string> {
  const inputs = new Map([...new URLSearchParams(location.search)].map(([name, value]) => [name.toLowerCase(), value]));
  for (const name of ATTRIBUTES_NOT_FROM_URL) inputs.delete(name);
  return inputs;
}

/** Keeps a share link's widget within what the gateway serves for it. */
function keepToLink(widget: HTMLElement): void {
  widget.addEventListener('oap-range', (event) => event.preventDefault());
  // A link can end while it is open. The gateway's page then says why, which the widget cannot.
  widget.addEventListener('oap-status', ({ detail }) => {
    if (!detail.error) return;
    fetch(location.href).then(
      ({ status }) => LINK_FAULTS.includes(status) && location.reload(),
      () => {},
    );
  });
}

/** @param fixedInputs A share link's inputs, as a query string. */
async function show(tag: string, scriptUrl: string, fixedInputs?: string): Promise<void> {
  const main = document.querySelector('main')!;
  const notice = document.querySelector('#notice')!;
  const parameters = fixedInputs ? new Map(new URLSearchParams(fixedInputs)) : inputsInUrl();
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
    if (observedAttributes.includes(name)) widget.setAttribute(name, value);
  }
  widget.setAttribute('endpoint', new URL('oap', location.href).href);
  if (fixedInputs) keepToLink(widget);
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
if (origin !== 'null') void show(script.dataset.widget!, script.src, script.dataset.fixed);

export {};
