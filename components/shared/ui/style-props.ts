import { noChange } from 'lit';
import { directive, Directive, type ElementPart } from 'lit/directive.js';

type Properties = Record<string, string | number | undefined>;

class StyleProps extends Directive {
  declare render: (properties: Properties) => typeof noChange;

  override update({ element }: ElementPart, [properties]: [Properties]) {
    const { style } = element as HTMLElement;
    for (const [name, value] of Object.entries(properties)) style.setProperty(name, String(value ?? ''));
    return noChange;
  }
}

/**
 * `<div ${styleProps({ width: '40%' })}>` sets styles through the CSSOM, which a strict content security policy
 * allows where it blocks a style attribute. Undefined removes a property.
 */
export const styleProps = directive(StyleProps);
