import type { Document } from "../../document/document.ts";
import { linksOf } from "../../document/links.ts";
import { matchesOf } from "../../document/matches.ts";
import { rangeAt } from "../../document/positions.ts";

/** What may be a path of the project. Only git can say whether it is. */
export interface Mention {
  readonly written: string;
  readonly offset: number;
  /** A link that breaks is reported as that. */
  readonly isLink: boolean;
  /** Its sentence knows that the path is gone. */
  readonly isPast: boolean;
}

const PATH =
  /(?<![\w@:/.\\~$%-])(?:\.\/)?((?:[\w@.-]{1,80}\/){1,12}(?:[\w.-]{0,80}\w)?|[\w-][\w.-]{0,80}\.[a-z][a-z\d]{0,5})(?![\w/@-]|\.\w|\()/g;
const PAST =
  /\b(?:remov\w+|delet\w+|renam\w+|moved?|moving|replac\w+|former(?:ly)?|previously|old|legacy|used to|no longer|instead of|was|were|drop\w*)\b/i;
const CONTEXT_CHARS = 100;

/** Fenced text is left out: it is mostly examples. */
export function mentionsOf(document: Document): Mention[] {
  const { text, blocks, comments } = document;
  if (!/\/|\.[a-z]/.test(text)) return [];
  const links = linksOf(document).filter(({ kind, target }) => kind === "inline" && target !== "");
  const mentions = new Map(
    links.map((
      { target, start },
    ): [string, Mention] => [target, { written: target, offset: start, isLink: true, isPast: false }]),
  );
  for (const { 1: written, index } of matchesOf(PATH, text)) {
    const block = rangeAt(blocks, index);
    if (
      !block || block.kind === "fence" || block.kind === "indented" || rangeAt(comments, index) || rangeAt(links, index)
    ) continue;
    const before = text.slice(Math.max(block.start, index - CONTEXT_CHARS), index).replace(/^[^]*[.!?]\s/, "");
    const after = text.slice(index + written.length, Math.min(block.end, index + written.length + CONTEXT_CHARS))
      .replace(/[.!?]\s[^]*/, "");
    // The text of a link says nothing of where the link goes.
    const isLinkText = /^`?\][([]/.test(after);
    if (!isLinkText && !mentions.has(written)) {
      mentions.set(written, { written, offset: index, isLink: false, isPast: PAST.test(`${before} ${after}`) });
    }
  }
  return [...mentions.values()];
}
