// The primer's lists of file names. A model that only sees the names picks the right document, so they come first.
import { posix } from "node:path";
import { abbreviate, printable } from "../../base/printable.ts";
import { MARKDOWN } from "../../project/include.ts";
import { cleanLine } from "../../sanitise/sanitise.ts";
import type { Catalogued } from "../catalogue.ts";
import { hasBeenInForce } from "../standing.ts";
import { pathFromRoot, type Store } from "../store.ts";

export interface NameList {
  readonly text: string;
  /** How many of the documents it names, from the first. */
  readonly count: number;
}

// The longest that a title may be, tried in turn until every name fits.
const TITLE_CHARS = [80, 40, 0];
const MEANINGLESS = /^(?:m?adr|rfc|index|readme|notes?|untitled|entry)$/;

const wordsOf = (text: string): string[] =>
  (text.toLowerCase().match(/\p{sc=Han}|\p{L}{3,}/gu) ?? []).filter((word) => !MEANINGLESS.test(word));

/** The title or the description, if the file's name has fewer than two words and that adds some. */
function hintOf({ name, title, description = "" }: Catalogued): string | undefined {
  const own = wordsOf(posix.basename(name).replace(MARKDOWN, ""));
  return own.length >= 2
    ? undefined
    : [title, description].find((text) => wordsOf(text).some((word) => !own.includes(word)));
}

function lineOf(document: Catalogued, titleChars: number): string {
  const hint = titleChars > 0 ? hintOf(document) : undefined;
  const state = document.kind === "decision" && !hasBeenInForce(document) ? ` (${document.status})` : "";
  const line = `- ${posix.basename(document.name)}${state}${
    hint ? `: ${abbreviate(cleanLine(hint), titleChars)}` : ""
  }`;
  return `\n${printable(line)}`;
}

function listWith(
  store: Store,
  heading: string,
  documents: readonly Catalogued[],
  room: number,
  titleChars: number,
): NameList {
  const byFolder = new Map<string, string>();
  let [used, count] = [heading.length, 0];
  for (const document of documents) {
    const folder = posix.dirname(pathFromRoot(store, document.name));
    const added = (byFolder.has(folder) ? "" : `\n${printable(folder)}/`) + lineOf(document, titleChars);
    if ((used += added.length) > room) break;
    byFolder.set(folder, (byFolder.get(folder) ?? "") + added);
    count++;
  }
  return { text: count === 0 ? "" : heading + [...byFolder.values()].join(""), count };
}

/** As many of `documents` as fit in `room`, in their order and grouped under their folders. */
export function listNames(store: Store, heading: string, documents: readonly Catalogued[], room: number): NameList {
  for (const titleChars of TITLE_CHARS) {
    const list = listWith(store, heading, documents, room, titleChars);
    if (list.count === documents.length) return list;
  }
  return listWith(store, heading, documents, room, TITLE_CHARS[1]);
}
