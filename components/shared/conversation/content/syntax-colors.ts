import { AsyncDirective, directive } from 'lit/async-directive.js';
import { Deferred } from '../../../../src/async/deferred.js';
import { ESCAPE } from '../../../../src/conversation/content/text-spans.js';

type ColorArguments = [code: string, language: string | undefined, draw: (code: string) => unknown];

/** Longer code stays plain, since colouring it would stall the page. */
const MAX_LENGTH = 8000;

const syntaxCode = new Deferred(() => import('../../../../src/conversation/content/syntax.js'));

class SyntaxColors extends AsyncDirective {
  #arguments!: ColorArguments;
  #hasAsked = false;

  render(...colorArguments: ColorArguments) {
    const [code, language, draw] = (this.#arguments = colorArguments);
    if (!language || code.length > MAX_LENGTH || code.includes(ESCAPE)) return draw(code);
    if (syntaxCode.isLoaded) return draw(syntaxCode.module.colorCode(code, language));
    if (!this.#hasAsked) {
      this.#hasAsked = true;
      void syntaxCode.tryLoad().then((module) => {
        if (module && this.isConnected) this.setValue(this.render(...this.#arguments));
      });
    }
    return draw(code);
  }
}

/**
 * Draws code at once, and again with colour codes when the grammars have loaded. If they cannot, it stays plain.
 * The language is a name or a file's path.
 */
export const syntaxColors = directive(SyntaxColors);
