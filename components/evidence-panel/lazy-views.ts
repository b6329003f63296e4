// Code that is loaded when a reader first opens it.
import { Deferred } from '../../src/async/deferred.js';

export const changesCode = new Deferred(() => import('./changes-tab.js'));
export const promptCode = new Deferred(() => import('./prompt-tab.js'));
export const rawRecordCode = new Deferred(() => import('./raw-record.js'));
export const largeRecordCode = new Deferred(() => import('./large-record.js'));
