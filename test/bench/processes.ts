import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { SHARE_ENV } from '../support/gateway.js';

/** Runs a Node program that prints its URL. Servers get processes of their own, so that they do not share a thread. */
async function startServer(args: string[]) {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...SHARE_ENV },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');
  const printed = await Promise.race([once(child.stdout, 'data'), exited]);
  const url = /http:\/\/127\.0\.0\.1:\d+/.exec(String(printed))?.[0];
  if (!url) throw new Error(`node ${args.join(' ')} did not start`);
  return { url, pid: child.pid, isRunning: () => child.exitCode === null, stop: () => (child.kill(), exited) };
}

export const startGatewayCommand = (oapUrl: string, ...flags: string[]) =>
  startServer(['dist/node/gateway.js', 'serve', '--oap', oapUrl, '--port', '0', '--allow-conversations', ...flags]);

/** @param args See `document-server.ts`. */
export const startDocumentServer = (...args: string[]) =>
  startServer(['--import', 'tsx', 'test/bench/document-server.ts', ...args]);
