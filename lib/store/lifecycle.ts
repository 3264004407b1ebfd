// Changes to a document's standing.
import { posix } from "node:path";
import { replaceInView, viewOf } from "../base/edits.ts";
import { SoulError } from "../base/errors.ts";
import { rangeAt } from "../base/ranges.ts";
import { scanDocument } from "../markdown/document.ts";
import { type FieldValues, setFields } from "./fields.ts";
import { linkTo } from "./hub.ts";
import { listNotes } from "./listing.ts";
import { parseNote } from "./note.ts";
import { createReferenceResolver } from "./references.ts";
import { findStatusText, readDeclared } from "./standing.ts";
import { MARKDOWN, showNote, type Store } from "./store.ts";

/** Replaces the first line of the status that a document gives in its text. Undefined if it gives none there. */
function withStatusText(raw: string, status: string): string | undefined {
  const document = scanDocument(raw);
  const range = findStatusText(document);
  const line = range && /\S(?:.*\S)?/.exec(document.text.slice(range.start, range.end));
  if (!line || rangeAt(document.comments, range.start + line.index)) return undefined;
  const { sourceOffset } = replaceInView(viewOf(raw), /\r\n/g, () => "\n");
  const [start, end] = [range.start + line.index, range.start + line.index + line[0].length].map(sourceOffset);
  // The old value may say more than a status, such as a date or a link, so only its first word goes.
  const rest = raw.slice(start, end).replace(/^\p{L}+(?: progress)?/iu, "");
  return rest === raw.slice(start, end) ? undefined : `${raw.slice(0, start)}${status}${rest}${raw.slice(end)}`;
}

/** Sets the status where the document keeps it: in its text if it has no front matter but a status there, else as keys. */
function withStatus(raw: string, path: string, worded: string, fields: FieldValues): string {
  const inText = withStatusText(raw, worded[0].toUpperCase() + worded.slice(1));
  return inText !== undefined && !scanDocument(raw).frontMatter ? inText : setFields(inText ?? raw, fields, path);
}

export function setStatus(raw: string, path: string, status: string): string {
  return withStatus(raw, path, status, { status });
}

/** The text of the document `name`, marked as superseded by the document `by`. */
export function markSuperseded(store: Store, name: string, raw: string, by: string): string {
  const note = parseNote(name, scanDocument(raw));
  if (
    readDeclared(note).successions.some(({ supersedes }) => !supersedes) && readDeclared(note).status === "superseded"
  ) return raw;
  const target = posix.relative(posix.dirname(showNote(store, name)), showNote(store, by));
  const fields = { status: "superseded", superseded_by: note.fields.superseded_by || showNote(store, by) };
  return withStatus(
    raw,
    showNote(store, name),
    `superseded by ${linkTo(target, posix.basename(by).replace(MARKDOWN, ""))}`,
    fields,
  );
}

/** The names of the documents that `--supersedes` means. Throws if one is unknown or ambiguous. */
export function findSuperseded(store: Store, name: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const resolve = createReferenceResolver(store, listNotes(store).names.filter((other) => other !== name));
  return [
    ...new Set(items.map((item) => {
      const found = resolve(name, item);
      if (found !== undefined) return found;
      throw new SoulError(
        "input",
        `"${item}" names no other document, or more than one: give its path, as soul list shows it`,
      );
    })),
  ];
}
