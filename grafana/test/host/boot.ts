// What Grafana's server writes into its page. @grafana/runtime reads it while it loads.
const { theme = 'dark', language = 'en-US' } = window.setup;
window.__grafana_public_path__ = 'public/';
window.grafanaBootData = {
  settings: {
    appSubUrl: '/grafana',
    featureToggles: {},
    buildInfo: { version: '0', env: 'production' },
    datasources: {},
    panels: {},
    apps: {},
  },
  user: {
    theme,
    lightTheme: theme === 'light',
    timezone: 'browser',
    weekStart: '',
    language,
    orgId: 7,
    isSignedIn: true,
  },
  navTree: [],
};
