import { expect } from '@open-wc/testing';
import '../../../../components/conversation-timeline/define.js';
import '../../../../components/conversation-transcript/define.js';
import { Deferred } from '../../../../src/async/deferred.js';
import { chatDocument } from '../../../support/chat-document.js';
import { shadowText } from '../../../support/dom.js';
import { urlOf } from '../../../support/small-documents.js';
import { until } from '../../../support/wait.js';
import { hasStatus, mount } from '../../../support/widgets.js';

const WARNING = 'A script for search could not be loaded';
const { tryLoad } = Deferred.prototype;
afterEach(() => (Deferred.prototype.tryLoad = tryLoad));

for (const tag of ['conversation-timeline', 'conversation-transcript']) {
  it(`${tag} says when the script for search fails to load, until a search has it`, async () => {
    const { widget } = await mount(`<${tag} src="${urlOf(chatDocument())}"></${tag}>`, { isShown: hasStatus('ready') });
    expect(shadowText(widget)).not.to.include(WARNING);
    Deferred.prototype.tryLoad = async () => undefined;
    widget.search = 'one';
    await until(() => shadowText(widget).includes(WARNING));
    Deferred.prototype.tryLoad = tryLoad;
    widget.search = 'bash';
    await until(() => widget.data.matches > 0 && !shadowText(widget).includes(WARNING));
  });
}
