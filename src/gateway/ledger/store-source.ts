import type { OapStore } from '../store/store.js';
import { checkTarget } from '../store/target.js';
import type { LedgerSource } from './ledger-store.js';

/** Reads through the gateway's store, and so within its bounds on OAP, and behind every reader in its queue. */
export function storeSource(store: OapStore): LedgerSource {
  const priority = 'background';
  return {
    check: ({ service, instance, conversation }) =>
      void checkTarget(store.settings, 'view', conversation, new URLSearchParams({ service, instance })),
    openDocument: (address, signal) => store.openDocument(address, { signal, priority }),
    openFiles: (address, session, seqs, signal) => store.openFiles(address, session, seqs, { signal, priority }),
  };
}
