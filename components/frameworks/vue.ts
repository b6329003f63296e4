// `oap-agent-widgets/vue`: types the tags in templates. It holds no code.
import type { EmitFn, HTMLAttributes, PublicProps } from 'vue';
import type { Elements, Events, Inputs } from './tags.js';

type Camel<Name> = Name extends `${infer First}-${infer Rest}` ? `${First}${Capitalize<Camel<Rest>>}` : Name;
type Listeners = { [Type in keyof Events as `on${Capitalize<Camel<Type>>}`]?: (event: Events[Type]) => void };
type Tags = {
  [Tag in keyof Elements]: new () => Elements[Tag] & {
    $props: HTMLAttributes & PublicProps & Listeners & Inputs<Elements[Tag]>;
    $emit: EmitFn<{ [Type in keyof Events]: (event: Events[Type]) => void }>;
  };
};

declare module 'vue' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It merges with Vue's own.
  interface GlobalComponents extends Tags {}
}
