import { DOMParser } from '@xmldom/xmldom';
import { readFileSync } from 'node:fs';

/** A message as a template literal holds it: the text around the placeholders, and which value each stands for. */
export interface Template {
  strings: string[];
  values: number[];
}

export interface Unit {
  id: string;
  source: Template;
  /** Undefined while it is not translated. */
  target?: Template;
}

export const { targetLocales } = JSON.parse(readFileSync('lit-localize.json', 'utf8')) as { targetLocales: string[] };

export const xliffPath = (code: string) => `locales/${code}.xlf`;

function toTemplate(element: Element): Template {
  const strings = [''];
  const values: number[] = [];
  for (const node of Array.from(element.childNodes)) {
    if (node.nodeName === 'x') {
      values.push(Number((node as Element).getAttribute('id')));
      strings.push('');
    } else if (node.nodeName !== '#comment') strings[strings.length - 1] += node.textContent;
  }
  return { strings, values };
}

/** The messages of one language. Throws for a file that is not well-formed XML. */
export function readUnits(path: string): Unit[] {
  const errorHandler = (_level: string, message: string) => {
    throw new Error(`${path} cannot be read: ${message}`);
  };
  const document = new DOMParser({ errorHandler, locator: {} }).parseFromString(readFileSync(path, 'utf8'), 'text/xml');
  return Array.from(document.getElementsByTagName('trans-unit'), (unit) => {
    const target = unit.getElementsByTagName('target').item(0);
    return {
      id: unit.getAttribute('id') ?? '',
      source: toTemplate(unit.getElementsByTagName('source')[0]),
      target: target?.textContent?.trim() ? toTemplate(target) : undefined,
    };
  });
}
