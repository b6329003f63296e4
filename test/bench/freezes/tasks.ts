/** The main thread's own time in each task while `work` runs. Other work on the machine does not add to it. */
export async function taskTimesMs(page, work: () => Promise<unknown>): Promise<number[]> {
  await page.tracing.start({ categories: ['-*', '__metadata', 'disabled-by-default-devtools.timeline'] });
  await work();
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && mainThreads.has(threadOf(event)));
  if (tasks.length === 0) throw new Error('The trace has no tasks.');
  return tasks.map(({ tdur = 0 }) => tdur / 1000);
}
