import type { ConversationRow } from '../../oap/conversation-list.js';
import { foldText } from '../../text/fold-text.js';

/** What the reader typed or chose above the list. Empty is no filter. */
export interface RowFilter {
  title: string;
  id: string;
  runtime: string;
}

/** One long word with a digit in it. People paste ids into whichever field comes first. */
const looksLikeId = (text: string) => /^(?=.*\d)[\w.:/%+-]{8,}$/.test(text);

/** The id that the reader may have given, to ask OAP for, or ''. */
export function typedId({ title, id }: RowFilter): string {
  return id.trim() || (looksLikeId(title.trim()) ? title.trim() : '');
}

/** A title matches if it has all the words, in any order. */
export function filterRows<Row extends ConversationRow>(rows: Row[], filter: RowFilter): Row[] {
  const [typed, id] = [foldText(filter.title), foldText(filter.id)];
  const words = typed.split(' ');
  const hasWords = ({ title, conversation }: Row) => {
    const folded = foldText(title || conversation);
    return (
      words.every((word) => folded.includes(word)) || (looksLikeId(typed) && foldText(conversation).includes(typed))
    );
  };
  return rows.filter(
    (row) =>
      (!filter.runtime || row.serviceInstanceName === filter.runtime) &&
      (!id || foldText(row.conversation).includes(id)) &&
      (!typed || hasWords(row)),
  );
}
