declare module '#locales/*' {
  export const templates: import('@lit/localize/internal/types.js').TemplateMap;
}
