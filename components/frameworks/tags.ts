// What the types for React and for Vue share. It all follows from the classes, so a new element needs nothing here.
import type { LitElement } from 'lit';
import type { PriceTable } from '../../src/prices/price-table.js';
import type * as Exports from '../all.js';

type AnyElement = InstanceType<Extract<(typeof Exports)[keyof typeof Exports], new () => HTMLElement>>;

/** Our elements' classes, by tag. */
export type Elements = {
  [
    Tag in keyof HTMLElementTagNameMap as HTMLElementTagNameMap[Tag] extends AnyElement ? Tag : never
  ]: HTMLElementTagNameMap[Tag];
};

export type Events = Pick<GlobalEventHandlersEventMap, Extract<keyof GlobalEventHandlersEventMap, `oap-${string}`>>;

type Output = 'status' | 'error' | 'data' | 'visibleRange';
type Method = (...args: never[]) => unknown;
type InputName<Element, Name extends keyof Element> = Element[Name] extends Method
  ? never
  : Exclude<Name, keyof LitElement | Output>;

/** What a template may set on an element, by property name. A mapped type sees only what a getter returns. */
export type Inputs<Element> = {
  [Name in keyof Element as InputName<Element, Name>]?:
    | (Name extends 'from' | 'to'
        ? string | number | Date
        : Name extends 'prices'
          ? string | PriceTable
          : Element[Name])
    | undefined;
};
