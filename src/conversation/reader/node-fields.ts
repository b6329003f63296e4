/** What follows from a kind, worked out once for all its steps. */
export interface Kind {
  name: number;
  lane: number;
  isStep: boolean;
  isModelCall: boolean;
  isToolCall: boolean;
  isError: boolean;
  isReply: boolean;
  isSynthetic: boolean;
}

/** What the index keeps of one node: `NodeVisitor` collects it, and `IndexWriter` turns it into a row. */
export class NodeFields {
  kind: Kind | undefined = undefined;
  stream = -1;
  name = 0;
  model = 0;
  flags = 0;
  hasMcpServer = false;
  atMs = 0;
  durationMs = 0;
  /** As in `StepColumns.position`, or 0 if the node cites no record. */
  position = 0;
  tokensIn = 0;
  tokensOut = 0;
  cacheRead = 0;
  cacheWrite = 0;
  textBytes = 0;
  resultBytes = 0;
  idHash = 0;
  /** The first step that lies inside this node, if any does. */
  firstStep = 0;
  start = 0;
  childrenStart = 0;
  childrenEnd = 0;
  idStart = 0;
  idEnd = 0;
  textStart = 0;
  textEnd = 0;
  resultStart = 0;
  resultEnd = 0;
}
