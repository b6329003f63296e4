/** The elements around `element`, nearest first, through shadow roots. */
export function ancestorsOf(element: Element): Element[] {
  const parent = element.parentElement ?? (element.parentNode as Partial<ShadowRoot> | null)?.host;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}
