/** Names and ids that pages and tests may rely on. They are the same for every seed and time. */

export const AGENTS = { 'claude-code': 'Claude Code', langsmith: 'LangGraph', kiro: 'Kiro' } as const;

export const SENDERS = {
  laptop: 'sample-laptop-1',
  otherLaptop: 'sample-laptop-2',
  devbox: 'sample-devbox',
  reviewBot: 'sample-review-bot',
  supportWorker: 'sample-support-worker',
} as const;

export const CONVERSATIONS = {
  /** A working day with one of nearly everything. */
  showcase: '7a3c9e52-41d8-4b6f-8c07-5e2d1f90ab34',
  /** A lunch break costs a 300,000-token cache rewrite, and a subagent loops on a failing command. */
  cacheMiss: 'c4e81b07-9a25-4d3e-86f1-0b7d52c9e618',
  /** About 20 MB: 16,000 steps and 130 streams over five days. */
  large: '2f6d0a91-c3b7-4e58-8a14-d97e603b5c2f',
  /** A 5 MB tool result, and prompts whose files total over 4 MiB. */
  bigResult: '91b5f3d6-07ec-4a82-8d39-6c1a48e2f750',
  /** Why spend is up: one step reads a huge log, and a night of polling re-reads it with every call. */
  runaway: 'd59a2e73-6b1c-4f08-8e47-a30c71f9b5d2',
  langChain: 'ls-5d27c8e4-b160-4f93-8e5a-3a09d7b41c86',
  kiro: 'e0937a4c-58f2-4c1b-8b6d-f24c81a5d039',
  /** Its first round's files have expired. */
  incomplete: '48ac62f0-e9d3-4715-8f28-b53e0c7d91a6',
  withheld: 'b62e15d9-7f40-48ca-81b3-9d8f27a06e45',
  /** Sent by both `SENDERS.laptop` and `SENDERS.devbox`. */
  twoSenders: '3d08e7b5-2c61-49af-87d4-e1b96f53a28c',
} as const;

/** Steps worth linking to, by conversation. */
export const STEPS = {
  showcase: {
    /** Its output has ANSI colours and is clipped. */
    failedTest: 'tool/toolu_01f4c2a97be3d5086a1c7e92',
    /** Has a change record from each producer. */
    edit: 'tool/toolu_015b8e30d7a4c961f2e08b47',
    failedMcpCall: 'tool/toolu_01a7d19c4e62b0f385d3c6a1',
    capturedPrompt: 'call/msg_01c93e6f2a8d47b105e9f3d8',
    /** Follows a `history.change`. */
    changedHistory: 'call/msg_012e7a05c9f1b6d483a7e05c',
    /** Its command holds two made-up secrets. */
    secrets: 'tool/toolu_0138d6b1f05a9c47e2b3a690',
    /** Its command holds a made-up token. */
    token: 'tool/toolu_01d05e8a3c71f94b26e7c1b5',
  },
  cacheMiss: {
    rewrite: 'call/msg_018d4b71e0c5a3f926b4d871',
    loopStart: 'tool/toolu_016c0f92b8e7d14a53f9c20b',
  },
  runaway: {
    log: 'tool/toolu_017c3b9e5a20d8f641e9a3c7',
  },
  bigResult: {
    result: 'tool/toolu_01e2a8c6f49b03d751c8a6e4',
    prompt: 'call/msg_0179f5d3a1e8c0b264d7f91a',
  },
} as const;
