import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { unzipSync } from 'fflate';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { parse } from 'yaml';
import { analyzeElements } from '../../scripts/package/manifest.js';
import { INPUT_ATTRIBUTES } from '../../src/inputs/names.js';
import { WIDGETS } from '../src/panel/widgets.js';
import { PLUGIN, readJson } from './support/grafana.js';

/** What the dashboard or the panel's own frame decides. */
const NOT_OPTIONS = [
  'endpoint',
  'from',
  'to',
  'refresh',
  'time-zone',
  'theme',
  'heading',
  'hide-empty',
  'frameless',
  'crosshair',
  'quote',
  'position',
];
const SCHEMA = process.env.GRAFANA_PLUGIN_SCHEMA;

describe('The plugin’s zip', () => {
  const { version } = readJson('package.json');
  const files = unzipSync(readFileSync(`${PLUGIN}-${version}.zip`));
  const read = (path: string) => new TextDecoder().decode(files[`oapagent-widgets-app/${path}`]);
  const folders = ['', 'datasource/', 'panel/'];
  const [app, source, panel] = folders.map((folder) => JSON.parse(read(`${folder}plugin.json`)));

  it('is one folder, named after the app, with every file that its metadata names', () => {
    assert.deepEqual([...new Set(Object.keys(files).map((path) => path.split('/')[0]))], [app.id]);
    for (const { path } of app.includes) assert.ok(JSON.parse(read(path)), path);
    for (const [index, { id, type, info }] of [app, source, panel].entries()) {
      assert.deepEqual([id, info.version], [`oapagent-widgets-${type}`, version]);
      assert.match(read(`${folders[index]}module.js`), /^define\(/);
      assert.match(read(folders[index] + info.logos.small), /^<svg/);
    }
    assert.match(read('THIRD-PARTY-NOTICES.txt'), /^uplot /m);
  });

  // No package holds Grafana's schema, and its licence differs from ours. These are its rules for the fields in use.
  it('has the metadata that Grafana’s schema requires, and no field that it does not know', () => {
    const assertFields = (value, required: string[], optional: string[] = []) =>
      assert.deepEqual(
        Object.keys(value)
          .filter((name) => !optional.includes(name))
          .sort(),
        required.sort(),
      );
    for (const metadata of [app, source, panel]) {
      const { id, type, info, dependencies } = metadata;
      const optional = ['includes', 'category', 'metrics', 'skipDataQuery'];
      assertFields(metadata, ['type', 'id', 'name', 'info', 'dependencies'], optional);
      assertFields(info, ['keywords', 'logos', 'version', 'updated'], ['description', 'author']);
      assertFields(info.logos, ['small', 'large']);
      assertFields(dependencies, ['grafanaDependency']);
      assert.match(id, new RegExp(`^([a-z0-9]+-){1,2}${type}$`));
      assert.match(`${info.version} ${info.updated}`, /^\d+\.\d+\.\d+ \d{4}-\d\d-\d\d$/);
      assert.match(dependencies.grafanaDependency, /^>=\d+\.\d+\.\d+$/);
      assert.ok(info.keywords.length > 0);
    }
  });

  it('has metadata that fits Grafana’s schema', { skip: !SCHEMA && 'GRAFANA_PLUGIN_SCHEMA is not set' }, () => {
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true })).compile(
      readJson(SCHEMA),
    );
    for (const metadata of [app, source, panel]) assert.ok(validate(metadata), JSON.stringify(validate.errors));
    assert.equal(validate({ ...app, id: 'Not an id' }), false);
  });

  it('is provisioned, allowed and used in dashboards under its own ids', () => {
    assert.equal(parse(read('provisioning/plugins/oap-agent-widgets.yaml')).apps[0].type, app.id);
    const [{ type, access }] = parse(read('provisioning/datasources/oap-agent-widgets.yaml')).datasources;
    assert.deepEqual([type, access], [source.id, 'proxy']);
    assert.ok(
      readFileSync('docs/grafana.md', 'utf8').includes(
        `allow_loading_unsigned_plugins = ${app.id},${source.id},${panel.id}`,
      ),
    );
    for (const { name, path } of app.includes.filter(({ type }) => type === 'dashboard'))
      assert.equal(JSON.parse(read(path)).title, name);
  });
});

it('The panel offers every element, and every attribute that the dashboard does not decide', () => {
  const elements = analyzeElements().filter(({ tagName }) => tagName !== 'oap-scope');
  assert.deepEqual(
    Object.keys(WIDGETS).sort(),
    elements.map(({ tagName }) => tagName),
  );
  const shared = Object.values(WIDGETS).flatMap(({ inputs }) => inputs.map((name) => INPUT_ATTRIBUTES[name]));
  for (const { tagName, attributes } of elements) {
    const own = attributes.map(({ name }) => name).filter((name) => ![...shared, ...NOT_OPTIONS].includes(name));
    assert.deepEqual(Object.keys(WIDGETS[tagName].choices ?? {}).sort(), own.sort(), tagName);
  }
});
