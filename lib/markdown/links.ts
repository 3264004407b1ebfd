import { matchAt } from "../base/matches.ts";
import { type Range, rangeAt } from "../base/ranges.ts";
import { createSpanSkipper } from "./code_spans.ts";
import type { Document } from "./document.ts";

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

// In a table, the pipe before a wiki link's label is escaped.
const WIKI = /(\[\[)([^\][|\n]{0,399}[^\][|\n\\])(?:\\?\|[^\][\n]{0,400})?\]\]/;
// A shell's test such as `[[ -f x ]]`, or a POSIX class such as `[[:space:]]`.
const SHELL_BRACKETS = /^ (?:-[a-z] |[!$"']|.* (?:[=!]=|=~|-[a-z]{2}) )|^:[a-z]+:$/i;
const INLINE = /(\]\([ \t]*)(<[^<>\n]{0,1000}>|(?:[^\s()\\]|\\\S|\([^\s()]{0,200}\)){1,1000})(?=[ \t]*\)|[ \t]+["'(])/;
const DEFINITION =
  /(^ {0,3}\[(?!\^|\/\/\])[^\][\n]{1,200}\]:[ \t]*)(<[^<>\n]{1,1000}>|\S{1,1000})(?=[ \t]*(?:$|["'(]))/;
const MARK = /\\.|`+|[[\]]/;
// Each kind of link captures two groups: the text before its destination, and the destination. Escapes, backticks and
// brackets are tokens too, because they decide whether a match is a link.
const TOKEN = new RegExp(`${WIKI.source}|${INLINE.source}|${DEFINITION.source}|${MARK.source}`, "gm");

function decode(written: string): string {
  const plain = written.replace(/\\([!-/:-@[-`{-~])/g, "$1");
  try {
    return decodeURIComponent(plain);
  } catch {
    // A per cent sign that starts no escape is a literal one.
    return plain;
  }
}

/** A path as a link's destination. */
export function encodeTarget(path: string): string {
  return path.replace(
    /[\0- \s()<>#?%[\]:\\]|&(?=\w+;)/g,
    (character) => character === "(" ? "%28" : character === ")" ? "%29" : encodeURIComponent(character),
  );
}

function toLink(match: RegExpExecArray, offset: number): Link | undefined {
  const isWiki = match[1] !== undefined;
  const [lead, destination] = match.slice(1).filter(Boolean);
  const isBracketed = !isWiki && destination[0] === "<";
  const written = isBracketed ? destination.slice(1, -1) : destination;
  if ((isWiki ? SHELL_BRACKETS : /^(?:[a-z][\w+.-]*:|\/\/)/i).test(written)) return undefined;
  const [, path, anchor = ""] = (isWiki ? /^([^#]*)#?(.*)/ : /^([^#?]*)[^#]*#?(.*)/).exec(written)!;
  const start = offset + lead.length + Number(isBracketed);
  const kind = isWiki ? "wiki" : "inline";
  return { kind, target: decode(path).trim(), anchor: decode(anchor), start, end: start + path.length };
}

/** The links in the block that starts at `offset`. */
function* linksIn(source: string, offset: number, comments: readonly Range[]): Generator<Link | undefined> {
  const skipSpan = createSpanSkipper(source);
  // For each open bracket, whether it starts an image. Links do not nest, so once a link closes, the `spent` brackets
  // that are still open around it cannot start another.
  const brackets: boolean[] = [];
  let spent = 0;
  for (let from = 0, match; (match = matchAt(TOKEN, source, from));) {
    const { 0: token, index } = match;
    const comment = rangeAt(comments, offset + index);
    from = index + token.length;
    if (comment) from = comment.end - offset;
    else if (token[0] === "`") from = skipSpan(index, token.length);
    else if (token === "[") brackets.push(source[index - 1] === "!");
    else if (token[0] === "]") {
      const isLive = brackets.length > spent;
      const isImage = brackets.pop();
      const isLink = token !== "]" && (isLive || isImage);
      if (isLink) yield toLink(match, offset + index);
      else from = index + 1;
      spent = isLink && !isImage ? brackets.length : Math.min(spent, brackets.length);
    } else if (token[0] !== "\\") yield toLink(match, offset + index);
  }
}

export function linksOf({ text, blocks, comments }: Document): Link[] {
  if (!text.includes("]")) return [];
  return blocks.flatMap(({ kind, lineStart, end }) => {
    const source = kind === "fence" || kind === "indented" ? "" : text.slice(lineStart, end);
    return source.includes("]") ? [...linksIn(source, lineStart, comments)].filter((link) => link !== undefined) : [];
  });
}
