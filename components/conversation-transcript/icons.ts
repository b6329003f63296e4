import { Lane } from '../../src/conversation/model/vocabulary.js';
import { INFO } from '../shared/ui/icons.js';

export const BRANCH = 'M4 2.5v11M4 6.5c0 2.5 2 3 4 3h4.5M10.5 7.2l2.3 2.3-2.3 2.3';
export const PERSON = 'M8 2.5a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2M2.8 13.6c.6-2.4 2.5-3.6 5.2-3.6s4.6 1.2 5.2 3.6';
export const SPARK = 'M8 1.8c.6 3.8 2.4 5.6 6.2 6.2-3.8.6-5.6 2.4-6.2 6.2-.6-3.8-2.4-5.6-6.2-6.2C5.6 7.4 7.4 5.6 8 1.8';
export const RESET = 'M2.8 8a5.2 5.2 0 1 0 1.7-3.8L2.8 5.8M2.8 2.6v3.2H6';

const BY_LANE = new Map<number, string>([
  [Lane.responses, 'M2.5 3.5h11v7.5H7l-2.8 2.5V11H2.5z'],
  [Lane.context, 'M4 2h5.5L12 4.5V14H4zM6.2 8h3.6M6.2 10.8h3.6'],
  [Lane.model, 'M8 2.2l5 2.9v5.8l-5 2.9-5-2.9V5.1z'],
  [Lane.tools, 'm3 4.5 3.5 3.5L3 11.5M8.5 12H13'],
  [Lane.mcp, 'M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5V14'],
  [Lane.agents, BRANCH],
]);

export const laneIcon = (lane: number): string => BY_LANE.get(lane) ?? INFO;
