import { html, nothing, type TemplateResult } from 'lit';
import { addLocalFile, localFiles, removeLocalFile } from '../../src/conversation/loading/local-files.js';
import type { Locale } from '../../src/text/locale.js';
import type { InputsElement } from '../shared/base/inputs-element.js';
import { pick } from '../shared/base/picks.js';
import { icon } from '../shared/ui/icons.js';

const FOLDER = 'M2 12.5v-9h4l1.5 1.7H13V7M2 12.5 4 7h10.5l-2 5.5z';

/** Opens a saved conversation from the reader's own disk, by a button or a drop. Nothing is uploaded. */
export class FileOpener {
  #url = '';
  /** A drag enters the next element before it leaves the last, so this is 0 only outside the explorer. */
  #dragDepth = 0;

  constructor(readonly host: InputsElement) {
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const)
      host.addEventListener(type, (event) => this.#onDrag(event));
  }

  /** The name of the file on screen, if the reader opened it. */
  get fileName(): string | undefined {
    return localFiles.get(this.host.src)?.name;
  }

  renderButton({ msg }: Locale): TemplateResult {
    const choose = () => this.host.renderRoot.querySelector<HTMLElement>('[type=file]')!.click();
    const onChange = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      this.#open(input.files?.[0]);
      // Otherwise the same file could not be chosen again after it has changed.
      input.value = '';
    };
    return html`<button
        class="quiet open-file"
        title=${msg('Open a saved conversation, or drop one here')}
        @click=${choose}
      >
        ${icon(FOLDER)}<span>${msg('Open a file')}</span>
      </button>
      <input type="file" hidden @change=${onChange} />`;
  }

  renderDropZone({ msg }: Locale): unknown {
    return this.#dragDepth > 0
      ? html`<div class="drop-zone">${msg('Drop a saved conversation to open it')}</div>`
      : nothing;
  }

  #onDrag(event: DragEvent): void {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // A wiki would otherwise take the drop too, and upload the conversation as an attachment.
    event.stopPropagation();
    if (type === 'dragover') return;
    this.#dragDepth = type === 'drop' ? 0 : Math.max(0, this.#dragDepth + (type === 'dragenter' ? 1 : -1));
    if (type === 'drop') this.#open(dataTransfer.files[0]);
    this.host.requestUpdate();
  }

  #open(file: File | undefined): void {
    if (!file) return;
    const src = addLocalFile(file);
    pick(this.host, { src, conversation: '', conversationInstance: '', step: '', since: '', until: '' });
    // If the page prevented the pick, the previous file is still on screen.
    if (this.host.src !== this.#url) removeLocalFile(this.#url);
    this.#url = src;
  }
}
