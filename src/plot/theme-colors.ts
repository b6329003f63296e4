/** What widgets and pictures use where the host sets no colour of its own. */
export const THEME_COLORS = {
  light: { text: '#1c2128', muted: '#59626e', surface: '#fff', accent: '#1a5fd0', danger: '#bd1f2d' },
  dark: { text: '#dde1e8', muted: '#a3abb8', surface: '#181b20', accent: '#7cb0ff', danger: '#ff8b8b' },
};
