import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

const MARKUP = 'Everything from OAP is text: build nodes with a Lit template instead.';

export default defineConfig(
  globalIgnores(['dist', 'grafana/dist', 'locales/generated', '.cache']),
  js.configs.recommended,
  ts.configs.recommended,
  lit.configs['flat/recommended'],
  { rules: { 'no-undef': 'off', eqeqeq: ['error', 'always', { null: 'ignore' }] } },
  {
    files: ['{src,components,demo,scripts}/**/*.ts', 'grafana/{src,scripts}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      // Lit binds listeners to the element.
      '@typescript-eslint/unbound-method': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'Identifier[name=/^(innerHTML|outerHTML|srcdoc|insertAdjacentHTML|setHTMLUnsafe|createContextualFragment|unsafe(HTML|SVG|MathML|Static))$/]',
          message: MARKUP,
        },
        { selector: 'TemplateElement[value.raw=/\\.(inner|outer)HTML=/]', message: MARKUP },
        {
          selector: 'Identifier[name="styleMap"], TemplateElement[value.raw=/\\sstyle=/]',
          message: 'A strict content security policy blocks style attributes: use the styleProps directive.',
        },
        {
          selector: 'TemplateElement[value.raw=/\\suser-select:/]',
          message: 'Safari knows only -webkit-user-select, which the other browsers take too.',
        },
      ],
    },
  },
  {
    files: ['src/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [{ group: ['**/components/**', '**/demo/**', 'lit', 'lit/*'], message: 'src/ holds logic only.' }],
        },
      ],
    },
  },
  {
    files: ['test/**', 'grafana/test/**'],
    // Chai asserts through getters, and tests are not type-checked.
    rules: { '@typescript-eslint/no-unused-expressions': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
);
