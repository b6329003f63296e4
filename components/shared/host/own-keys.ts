function stopIfOurs(event: Event): void {
  const { key, ctrlKey, metaKey, defaultPrevented, target } = event as KeyboardEvent;
  const isTyping =
    (target as Element).matches('input,select,textarea') && !ctrlKey && !metaKey && key !== 'Tab' && key !== 'Escape';
  if (isTyping || defaultPrevented) event.stopPropagation();
}

/** Hosts bind single keys to shortcuts, and cannot tell when a key was typed into a field in our shadow root. */
export function keepKeysFromHost(root: EventTarget): void {
  for (const type of ['keydown', 'keypress', 'keyup']) root.addEventListener(type, stopIfOurs);
}
