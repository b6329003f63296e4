/**
 * Chromium's autofill holds the field that changed last, and with it the widget and all its data, until it sees that
 * field leave. It watches only inside the shadow root, so it misses a widget's removal. This lets it see one.
 */
export function releaseFields(root: ParentNode): void {
  for (const field of root.querySelectorAll('input,select')) field.replaceWith(field);
}
