import { WidgetError } from '../../widget-error.js';

export const bodyIncomplete = () =>
  new WidgetError('body-missing', ({ msg }) =>
    msg('This body repeats text from an earlier file that is not stored. That file may have expired.'),
  );

export const bodyTooLarge = () =>
  new WidgetError('body-too-large', ({ msg }) =>
    msg('Part of this body, such as a pasted picture, was too large to store, so the body cannot be rebuilt.'),
  );

export const bodyOverLimit = () =>
  new WidgetError('body-too-large', ({ msg }) =>
    msg('This body is past the limits for rebuilding: 256 MiB, 32 copies of copies, and 200,000 segments.'),
  );

export const bodyWithheld = () =>
  new WidgetError('body-withheld', ({ msg }) => msg('This body is withheld by the operator of this OAP.'));

export const bodyDamaged = () =>
  new WidgetError('body-damaged', ({ msg }) =>
    msg('This body is damaged: it does not rebuild to its digest, so it is not shown.'),
  );
