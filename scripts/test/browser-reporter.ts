import type { Reporter, TestResult, TestResultError, TestSession } from '@web/test-runner';
import { relative } from 'node:path';
import { format } from 'node:util';
import type { FileResult } from './report.js';

type Suite = NonNullable<TestSession['testResults']>;

/** Every test of a suite, named with the suites around it. */
const testsOf = ({ tests, suites }: Suite, prefix = ''): TestResult[] => [
  ...tests.map((test) => ({ ...test, name: prefix + test.name })),
  ...suites.flatMap((suite) => testsOf(suite, `${prefix}${suite.name} > `)),
];

function describeError({ message, expected, actual, stack }: TestResultError): string {
  const comparison = expected === undefined ? [] : [`expected: ${expected}`, `actual: ${actual}`];
  return [message, ...comparison, stack].join('\n').trimEnd().replace(/^/gm, '  ');
}

function resultOf({ testFile, testResults, errors, logs, passed }: TestSession): FileResult {
  const tests = testResults ? testsOf(testResults) : [];
  const failed = tests.filter(({ passed, skipped }) => !passed && !skipped);
  const failures = [
    ...errors.map(describeError),
    ...failed.map(({ name, error }) => `✖ ${name}\n${describeError(error ?? { message: 'It did not run.' })}`),
  ];
  return {
    file: relative('.', testFile),
    passed: tests.filter(({ passed }) => passed).length,
    failed: failed.length,
    skipped: tests.filter(({ skipped }) => skipped).length,
    durationMs: tests.reduce((sum, { duration = 0 }) => sum + duration, 0),
    failure: passed ? undefined : failures.join('\n\n'),
    output: logs.map((values: unknown[]) => format(...values)).join('\n'),
  };
}

/** Sends each file's result to the process that started the runner. */
export const browserReporter: Reporter = {
  reportTestFileResults({ sessionsForTestFile }) {
    for (const session of sessionsForTestFile) process.send?.(resultOf(session));
  },
};
