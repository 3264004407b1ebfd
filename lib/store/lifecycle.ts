// Changes to a document's standing.
import { posix } from "node:path";
import { replaceInView, viewOf } from "../base/edits.ts";
import { SoulError } from "../base/errors.ts";
import { scanDocument } from "../markdown/document.ts";
import { findDateText } from "./catalogue.ts";
import { type FieldValues, lineEndOf, setFields } from "./fields.ts";
import { linkTo } from "./hub.ts";
import { listNotes } from "./listing.ts";
import { isDecisionFolder } from "./names.ts";
import { itemsOf, parseNote } from "./note.ts";
import { createReferenceResolver } from "./references.ts";
import { findStatusText, readDeclared } from "./standing.ts";
import { MARKDOWN, showNote, type Store } from "./store.ts";

const linkBetween = (store: Store, from: string, to: string): string =>
  linkTo(
    posix.relative(posix.dirname(showNote(store, from)), showNote(store, to)),
    posix.basename(to).replace(MARKDOWN, ""),
  );

/** From an offset into the document's text to one into `raw`, which may have CRLF. */
const offsetIn = (raw: string, offset: number): number =>
  replaceInView(viewOf(raw), /\r\n/g, () => "\n").sourceOffset(offset);

/** Replaces the status that a document gives in its text. Undefined if it gives none there. */
function withStatusText(raw: string, status: string): string | undefined {
  const document = scanDocument(raw);
  const range = findStatusText(document);
  // The old value may say more than a status, such as a date or a link, so only its first word goes.
  const word = range && /^([^\p{L}[<]*)(\p{L}+(?: progress)?)/iu.exec(document.text.slice(range.start, range.end));
  if (!word) return undefined;
  const start = offsetIn(raw, range.start + word[1].length);
  return raw.slice(0, start) + status + raw.slice(start + word[2].length);
}

/**
 * Adds a line to the header of a decision record that has no front matter. Undefined for any other document. Tools such
 * as adr-tools read a record's title from its first line, so front matter would break them.
 */
function withHeaderLine(name: string, raw: string, line: string): string | undefined {
  const document = scanDocument(raw);
  const { frontMatter, blocks, text } = document;
  if (frontMatter || blocks[0]?.level !== 1 || !isDecisionFolder(posix.dirname(name))) return undefined;
  const { start, end } = findStatusText(document) ?? findDateText(document) ?? blocks[0];
  const from = start + Math.max(0, text.slice(start, end).search(/\S/));
  const gap = /\n[ \t]*\n|\n(?=#)|\n?$/.exec(text.slice(from))!;
  const [at, lineEnd] = [offsetIn(raw, from + gap.index), lineEndOf(raw)];
  return raw.slice(0, at) + lineEnd + lineEnd + line + raw.slice(at);
}

/** Sets the status where the document keeps it: in its text, in its front matter, or in both. */
function withStatus(store: Store, name: string, raw: string, worded: string, fields: FieldValues): string {
  const status = worded[0].toUpperCase() + worded.slice(1);
  const inText = withStatusText(raw, status) ?? withHeaderLine(name, raw, `Status: ${status}`);
  return inText !== undefined && !scanDocument(raw).frontMatter
    ? inText
    : setFields(inText ?? raw, fields, showNote(store, name));
}

export function setStatus(store: Store, name: string, raw: string, status: string): string {
  const isSet = readDeclared(parseNote(name, scanDocument(raw))).status === status.toLowerCase();
  return isSet ? raw : withStatus(store, name, raw, status, { status });
}

/** The text of the document `name`, marked as superseded by the document `by`. */
export function markSuperseded(store: Store, name: string, raw: string, by: string): string {
  const note = parseNote(name, scanDocument(raw));
  const { status, successions } = readDeclared(note);
  if (status === "superseded" && successions.some(({ supersedes }) => !supersedes)) return raw;
  const fields = { status: "superseded", superseded_by: note.fields.superseded_by || showNote(store, by) };
  return withStatus(store, name, raw, `superseded by ${linkBetween(store, name, by)}`, fields);
}

/** The text of the document `name`, saying that it supersedes the documents `olds`. */
export function markSuperseding(store: Store, name: string, raw: string, olds: readonly string[]): string {
  if (olds.length === 0) return raw;
  const note = parseNote(name, scanDocument(raw));
  const resolve = createReferenceResolver(store, olds);
  const named = readDeclared(note).successions.flatMap(({ other, supersedes }) =>
    supersedes ? resolve(name, other) : []
  );
  const added = olds.filter((old) => !named.includes(old));
  if (added.length === 0) return raw;
  const items = [...itemsOf(note.fields.supersedes), ...added.map((old) => showNote(store, old))];
  return withHeaderLine(name, raw, `Supersedes ${added.map((old) => linkBetween(store, name, old)).join(", ")}`) ??
    setFields(raw, { supersedes: items.length === 1 ? items[0] : items }, showNote(store, name));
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
