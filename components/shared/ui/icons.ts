export { ALERT, icon, INFO } from './icon.js';

export const CHECK = 'm3 8.5 3.2 3.2L13 4.8';
export const CHEVRON_DOWN = 'm4 6 4 4 4-4';
export const CHEVRON_LEFT = 'm10 4-4 4 4 4';
export const CHEVRON_RIGHT = 'm6 4 4 4-4 4';
export const CHEVRON_UP = 'm4 10 4-4 4 4';
export const CLOSE = 'm4 4 8 8M12 4l-8 8';
export const COPY = 'M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3';
export const DOWNLOAD = 'M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M2.5 13.5h11';
export const SCISSORS = 'M5.6 5.8 14 12.5M5.6 10.2 14 3.5M4 2.7a1.8 1.8 0 1 0 .01 0M4 9.7a1.8 1.8 0 1 0 .01 0';
export const SEARCH = 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8 3.2 3.2';
