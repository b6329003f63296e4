import { Refused } from '../access/refusal.js';

/** Why a link does not open. Its reader sees the message, so that holds nothing but what the link itself says. */
export class LinkFault extends Refused {
  constructor(message: string, status: 400 | 403 | 410 = 400) {
    super('query', message, status);
  }
}

export const outsideLink = () => new Refused('query', 'A share link reaches only what its widget shows.');
