import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { analyzeElements } from '../../../scripts/package/manifest.js';
import { REFERENCE_PATH, updateReference } from '../../../scripts/package/reference.js';
import { TAGS } from '../../support/pages.js';

const elements = analyzeElements();

it('keeps docs/elements.md current', async () => {
  const page = readFileSync(REFERENCE_PATH, 'utf8');
  const current = await updateReference(page, elements);
  assert.ok(page === current, `${REFERENCE_PATH} is stale. Run: npm run docs`);
});

it('lists every element, with exactly the attributes that the built one observes', async () => {
  const built = await import('oap-agent-widgets');
  assert.deepEqual(
    elements.map(({ tagName }) => tagName),
    TAGS.toSorted(),
  );
  for (const { name, attributes, description } of elements) {
    assert.ok(description, `${name} needs a comment`);
    assert.deepEqual(
      attributes.map(({ name }) => name).sort(),
      built[name].observedAttributes.sort(),
      `each attribute of ${name} needs a comment`,
    );
  }
});

it('lists no member but the inputs and the outputs', () => {
  const others = elements.flatMap(({ members, attributes }) =>
    members.map(({ name }) => name).filter((name) => !attributes.some(({ fieldName }) => fieldName === name)),
  );
  const documented = 'data error fetch refreshNow reload status toFile toMarkdown visibleRange';
  assert.deepEqual([...new Set(others)].sort(), documented.split(' '));
});
