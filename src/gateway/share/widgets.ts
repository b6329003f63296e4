// The widgets that can be shared, and the inputs of each. The others are there to lead to other agents or conversations.

const LOOKS = 'lang theme heading frameless hide-empty time-zone refresh';
const METRIC = `${LOOKS} from to compare cold-stage prices width height density`;
const VIEW = `${LOOKS} instance conversation-instance since until step search only cold-stage prices`;

interface SharedWidget {
  required: string[];
  optional: string[];
}

const takes = (required: string, optional: string): SharedWidget => ({
  required: required.split(' '),
  optional: optional.split(' '),
});

/** An input that a widget ignores is not listed, so that it cannot seem to narrow a link. */
export const SHARED_WIDGETS = new Map(
  Object.entries({
    'agent-list': takes('service', `${METRIC} of sort`),
    'agent-metric-chart': takes('service', `${METRIC} instance metric by scale`),
    'agent-stat': takes('service', `${METRIC} instance metric`),
    'agent-tokens-chart': takes('service', `${METRIC} instance by types scale`),
    'cache-share-gauge': takes('service', `${METRIC} instance`),
    'mcp-tool-chart': takes('service tool', `${METRIC} metric scale`),
    'mcp-tool-list': takes('service', `${METRIC} sort`),
    'conversation-insights': takes('service conversation', `${VIEW} view`),
    'conversation-timeline': takes('service conversation', `${VIEW} compact`),
    'conversation-transcript': takes('service conversation', `${VIEW} quote`),
    'evidence-panel': takes('service conversation', `${VIEW} tab position`),
  }),
);
