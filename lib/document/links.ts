import type { Document } from "./document.ts";
import { matchesOf } from "./matches.ts";
import { rangeAt } from "./positions.ts";

/** A link to a file or to a heading. Links with a scheme are left out. */
export interface Link {
  readonly kind: "inline" | "wiki";
  /** Decoded. Empty for a link within the document. */
  readonly target: string;
  readonly anchor: string;
  /** Of the target as it is written, without its anchor. */
  readonly start: number;
  readonly end: number;
}

// A code span, to pass over; a wiki link; an inline link's destination; a link definition.
const LINK =
  /(?<!`)(`{1,3})[^`\n]{1,2000}\1|(\[\[)([^\][|\n]{1,400})(?:\|[^\][\n]{0,400})?\]\]|(\]\([ \t]*)(<[^<>\n]{0,1000}>|(?:[^\s()]|\([^\s()]{0,200}\)){1,1000})(?=[ \t]*(?:\)|["'(]))|(^ {0,3}\[(?!\^|\/\/\])[^\][\n]{1,200}\]:[ \t]*)(<[^<>\n]{1,1000}>|\S{1,1000})(?=[ \t]*(?:$|["'(]))/gm;

function decode(written: string): string {
  const plain = written.replace(/\\(?=\W)/g, "");
  try {
    return decodeURIComponent(plain);
  } catch {
    // A per cent sign that is just that.
    return plain;
  }
}

/** A path as a link's destination. */
export function encodeTarget(path: string): string {
  return path.replace(
    /[\s()<>#?%[\]]/g,
    (character) => character === "(" ? "%28" : character === ")" ? "%29" : encodeURIComponent(character),
  );
}

export function linksOf({ text, blocks, comments }: Document): Link[] {
  if (!text.includes("]")) return [];
  return matchesOf(LINK, text).flatMap((match): Link[] => {
    const kind = rangeAt(blocks, match.index + match[0].length - 1)?.kind;
    if (match[1] || kind === undefined || kind === "fence" || kind === "indented" || rangeAt(comments, match.index)) {
      return [];
    }
    const destination = match[3] ?? match[5] ?? match[7];
    const isBracketed = !match[2] && destination[0] === "<";
    const written = isBracketed ? destination.slice(1, -1) : destination;
    if (!match[2] && /^(?:[a-z][\w+.-]*:|\/\/)/i.test(written)) return [];
    const [, path, anchor = ""] = (match[2] ? /^([^#]*)#?(.*)/ : /^([^#?]*)[^#]*#?(.*)/).exec(written)!;
    const start = match.index + (match[2] ?? match[4] ?? match[6]).length + Number(isBracketed);
    return [{
      kind: match[2] ? "wiki" : "inline",
      target: decode(path).trim(),
      anchor: decode(anchor),
      start,
      end: start + path.length,
    }];
  });
}
