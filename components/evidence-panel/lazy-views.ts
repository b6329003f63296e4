// Code that is loaded when a reader first opens it.
export const loadChanges = () => import('./changes-tab.js');
export const loadPrompt = () => import('./prompt-tab.js');
export const loadRawRecord = () => import('./raw-record.js');
