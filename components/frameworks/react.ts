// `oap-agent-widgets/react`: types the tags in JSX. It holds no code.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { Elements, Events, Inputs } from './tags.js';

type Kebab<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Kebab<Rest>}`
  : '';
type Attributes<Properties> = { [Name in keyof Properties as Kebab<Name>]: Properties[Name] };
type Listeners = { [Type in keyof Events as `on${Type}`]?: (event: Events[Type]) => void };
type Tags = {
  [Tag in keyof Elements]: DetailedHTMLProps<HTMLAttributes<Elements[Tag]>, Elements[Tag]> &
    Attributes<Inputs<Elements[Tag]>> &
    Listeners;
};

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares its tags in one.
  namespace JSX {
    // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It merges with React's own.
    interface IntrinsicElements extends Tags {}
  }
}
