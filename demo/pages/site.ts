// The theme switch and the language picker. Widgets follow both by themselves, from `data-theme` and `lang`.
// This runs before the body is read, so that no page flashes in the other theme.
const root = document.documentElement;
const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
const settings = {
  theme: localStorage.getItem('oap-demo-theme') ?? systemTheme,
  lang: localStorage.getItem('oap-demo-lang') ?? 'en',
};

function apply(): void {
  root.dataset.theme = settings.theme;
  root.dataset.widgetLang = settings.lang;
  // The pages' own words stay English.
  for (const scope of document.querySelectorAll('oap-scope')) scope.lang = settings.lang;
  // A frame cannot see its host's theme or language, so its URL has to say them.
  for (const frame of document.querySelectorAll<HTMLIFrameElement>('iframe[data-src]')) {
    // A new frame, since changing the address of one adds to the history, and Back would then undo only the frame.
    const src = `${frame.dataset.src}&${new URLSearchParams(settings)}`;
    frame.replaceWith(Object.assign(frame.cloneNode(), { src }));
  }
  document.dispatchEvent(new Event('demo-settings'));
}

function choose(name: keyof typeof settings, value: string): void {
  localStorage.setItem(`oap-demo-${name}`, (settings[name] = value));
  apply();
}

function connectControls(): void {
  const dark = document.querySelector<HTMLInputElement>('#dark')!;
  const language = document.querySelector<HTMLSelectElement>('#language')!;
  dark.checked = settings.theme === 'dark';
  language.value = settings.lang;
  dark.addEventListener('change', () => choose('theme', dark.checked ? 'dark' : 'light'));
  language.addEventListener('change', () => choose('lang', language.value));
  apply();
}

apply();
document.addEventListener('readystatechange', connectControls, { once: true });

export {};
