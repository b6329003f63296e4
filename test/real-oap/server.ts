import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { listen } from '../support/serve-sample-oap.js';
import { until } from '../support/wait.js';
import { ask, OAP_PACE } from './ask.js';

const HERE = import.meta.dirname;
const WORK_FOLDER = resolve(HERE, '../../.cache/real-oap');

/** Maven downloads the server into its local repository, the first time only. */
function resolveClasspath() {
  const file = join(WORK_FOLDER, 'classpath.txt');
  const goal = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath';
  try {
    execFileSync('mvn', ['-B', '-q', '-f', join(HERE, 'pom.xml'), goal, `-Dmdep.outputFile=${file}`], {
      stdio: 'inherit',
    });
  } catch (cause) {
    throw new Error('Maven could not resolve OAP. This check needs mvn and Java 11 or 17 on PATH.', { cause });
  }
  return readFileSync(file, 'utf8');
}

/** OAP cannot report a port that it picked itself, so two are picked for it. */
async function freePorts() {
  const servers = await Promise.all([listen(() => new Response()), listen(() => new Response())]);
  await Promise.all(servers.map((server) => server.close()));
  return servers.map(({ port }) => port);
}

/** Resolves, once it answers, to a function that stops it. */
async function runOap({ zone, classpath, httpPort, grpcPort, logFile }) {
  const log = openSync(logFile, 'a');
  const java = spawn(
    'java',
    [
      ...['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'],
      // OAP writes numbers in the server's locale.
      ...[`-Duser.timezone=${zone.replace(/^[+-]/, 'GMT$&')}`, '-Duser.language=en', '-Duser.country=US'],
      ...['-cp', classpath, 'org.apache.skywalking.oap.server.starter.OAPServerStartUp'],
    ],
    {
      cwd: WORK_FOLDER,
      stdio: ['ignore', log, log],
      env: { ...process.env, OAP_HTTP_PORT: String(httpPort), OAP_GRPC_PORT: String(grpcPort) },
    },
  );
  await once(java, 'spawn');
  setPriority(java.pid, 10);
  // Its data is in memory and of no worth, so there is nothing to shut down gently.
  const kill = () => java.kill('SIGKILL');
  const exited = once(java, 'exit');
  process.once('exit', kill);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

  const url = `http://127.0.0.1:${httpPort}`;
  const answers = async () => {
    if (java.exitCode !== null) throw new Error(`OAP stopped while starting:\n${readFileSync(logFile, 'utf8')}`);
    return ask(url, '{ version }').catch(() => false);
  };
  await until(answers, 'OAP to start', OAP_PACE);
  return () => (kill(), exited);
}

/**
 * Starts OAP 10.1.0 on 127.0.0.1, with empty storage, in a zone such as `+0530` or `America/New_York`. After `stop`,
 * `start` brings it back on the same ports.
 */
export async function startRealOap(zone) {
  mkdirSync(WORK_FOLDER, { recursive: true });
  const classpath = [join(HERE, 'config'), resolveClasspath()].join(delimiter);
  const [httpPort, grpcPort] = await freePorts();
  const logFile = join(WORK_FOLDER, `oap-${zone.replace('/', '-')}.log`);
  writeFileSync(logFile, '');
  let stop;
  const start = async () => (stop = await runOap({ zone, classpath, httpPort, grpcPort, logFile }));
  await start();
  return { url: `http://127.0.0.1:${httpPort}`, grpcUrl: `http://127.0.0.1:${grpcPort}`, start, stop: () => stop() };
}
