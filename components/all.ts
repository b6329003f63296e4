export * from './oap-scope/define.js';
