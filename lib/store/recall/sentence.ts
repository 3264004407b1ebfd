// The words of a document that go with a cue.
import { abbreviate } from "../../base/printable.ts";
import { rangeAt } from "../../base/ranges.ts";
import type { Block } from "../../markdown/blocks.ts";
import { type Document, withoutComments } from "../../markdown/document.ts";
import { cleanLine, sanitise } from "../../sanitise/sanitise.ts";

export interface Excerpt {
  /** Sanitised, on one line. */
  readonly text: string;
  /** Where the cue stands in it. */
  readonly cueAt: number;
}

// A shorter sentence, or a heading, is given together with the next one.
const MIN_CHARS = 80;
const SENTENCE_END = /(?<=[.!?][*_)"]{0,2})\s+(?=\P{Ll})|(?<=[。！？])|\n(?=[ \t]*\|)/u;

const isCode = (block?: Block): boolean => block?.kind === "fence" || block?.kind === "indented";
const isProse = (block?: Block): boolean => block?.kind === "paragraph";

/** The sentence at `offset`. For a code block it is the one that explains the block, and with no offset the first. */
export function findSentence(document: Document, offset?: number): Excerpt {
  const { blocks, text } = document;
  const own = offset === undefined ? undefined : rangeAt(blocks, offset);
  const place = own ? blocks.indexOf(own) : -1;
  const block = isCode(own) ? [blocks[place + 1], blocks[place - 1]].find(isProse) ?? own : own ?? blocks.find(isProse);
  if (!block) return { text: "", cueAt: 0 };
  // A whole block is cleaned before it is cut, so that no cut can hide a secret or a tag from the sanitiser.
  const sentencesOf = (one: Block): string[] =>
    sanitise(withoutComments(document, one), { isNote: true }).text.split(SENTENCE_END);
  const sentences = sentencesOf(block);
  const cue = block === own ? /^\S*(?<![.!?])/.exec(text.slice(offset, offset! + MIN_CHARS))?.[0] ?? "" : "";
  const at = Math.max(0, sentences.findIndex((sentence) => sentence.includes(cue)));
  const next = blocks[blocks.indexOf(block) + 1];
  const following = sentences[at].length >= MIN_CHARS
    ? ""
    : sentences[at + 1] ?? (isProse(next) ? sentencesOf(next)[0] : "");
  const joined = cleanLine(`${sentences[at]} ${following}`).trim();
  return { text: joined, cueAt: Math.max(0, joined.indexOf(cue)) };
}

/** At most `maxChars` of it, with the cue among them. */
export function fitSentence({ text, cueAt }: Excerpt, maxChars: number): string {
  const from = Math.min(text.length - maxChars + 1, text.indexOf(" ", cueAt - maxChars / 2) + 1, cueAt);
  return abbreviate(from > 1 && cueAt > maxChars / 2 ? `…${text.slice(from).toWellFormed()}` : text, maxChars);
}
