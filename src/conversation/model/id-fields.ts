const ID_FIELDS = new Set(
  `id parent step from to other talk segment stream history_from from_call to_call changes executions tool
   conversation session sessions file digest previous input_digest format version`.split(/\s+/),
);

/** The keys of a document that hold ids and digests. Masking leaves them alone: a changed id would lead nowhere. */
export const isIdField = (key: string) => ID_FIELDS.has(key);
