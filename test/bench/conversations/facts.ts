import { readFileSync } from 'node:fs';

const CONTAINERS = ['talk', 'run', 'session', 'segment', 'stream', 'epoch'];

const stepsIn = (node) => [
  ...(CONTAINERS.includes(node.kind) ? [] : [node]),
  ...(node.children ?? []).flatMap(stepsIn),
];

/** What the widgets must find in a document, and where to go in it, worked out with `JSON.parse` alone. */
export function factsOf(path: string) {
  const { talks, loose = [] } = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  const stepsByTalk = talks.map(stepsIn);
  const steps = [...stepsByTalk.flat(), ...loose.flatMap(stepsIn)];
  const inputOf = (talk) => talk.find(({ kind }) => kind === 'message.external');
  const mainTalks = stepsByTalk.filter(inputOf);
  const tools = mainTalks.flat().filter(({ kind }) => kind === 'tool');
  const fieldsOf = ({ name, text, result }) => [name, text, result].join('\n').toLowerCase();
  const word = /[a-z]{5,}/.exec(inputOf(mainTalks.at(-1)).text)?.[0] ?? 'error';
  return {
    steps: steps.length,
    failedTools: steps.filter(({ failed }) => failed === true).length,
    farSteps: [0.9, 0.3].map((share) => tools[Math.floor(tools.length * share)].id),
    biggestTalkInput: inputOf(mainTalks.reduce((most, talk) => (talk.length > most.length ? talk : most))).id,
    word,
    wordHits: steps.filter((step) => fieldsOf(step).includes(word)).length,
  };
}
