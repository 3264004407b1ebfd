// Tells front matter from text that merely stands between two thematic breaks.
import { matchAt } from "../base/matches.ts";
import type { Range } from "../base/ranges.ts";

export interface FrontMatter extends Range {
  /** The lines between the two delimiters. */
  readonly source: string;
  readonly format: "yaml" | "toml" | "json";
}

export interface FrontMatterSearch {
  readonly frontMatter?: FrontMatter;
  /** Where a `---` opened front matter that nothing closed. */
  readonly unclosedFrontMatter?: number;
}

// A blank line, a heading of either kind, a row of badges, or a comment.
const PREFACE_PART = /[^\S\n]*\n|(?:#{1,6} |\[?!\[)[^\n]*\n|[^\n]+\n=+[ \t]*\n|<!--[^]*?-->[ \t]*\n/y;
const OPENING = /(?:---(?:ya?ml)?|(\+\+\+)|(\{))[ \t]*\n/y;
const CLOSINGS = { yaml: /^(?:---|\.\.\.)[ \t]*$/gm, toml: /^\+\+\+[ \t]*$/gm, json: /^\}[ \t]*$/gm };

const KEY_AND_VALUE = /^("[^"]*"|'[^']*'|[^\s#*>|:[\]-].*?) ?:(?:\s+(.*))?$/;
const CONTINUATION = /^(?:-(?:\s|$)|[{}\]])/;
const USUAL_KEY =
  /^(?:schema_version|identity_for|title|name|description|created|date|tags|status|supersedes|aliases|type)$/i;
// This much of the text is enough to decide, however long the front matter is.
const [MAX_JUDGED_LINES, MAX_JUDGED_CHARS] = [256, 256];

/** Whether soul or the usual tools give this key a meaning. */
export function isUsualKey(key: string): boolean {
  return USUAL_KEY.test(key);
}

/** Whether a line such as "Morning: fixed the bug" reads as prose, though YAML would take it for a key. */
function isLabelledSentence(key: string, value: string, isSetApart: boolean): boolean {
  const isSentence = /^[^"'[{]\S*(?: +\S+){2}/.test(value) || key.split(" ").length > 4;
  const isLabel = /^[A-Z]/.test(key) && !isUsualKey(key);
  return (isSentence && isLabel) || (isSetApart && /[.!?。]$/.test(value));
}

/**
 * Judges by shape and not with a parser, for two reasons. A labelled sentence is valid YAML and is still prose, and
 * front matter with a typing error has to stay front matter so that the error can be reported.
 */
function looksLikeMapping(source: string): boolean {
  const lines = source.split("\n", MAX_JUDGED_LINES).map((line) => line.slice(0, MAX_JUDGED_CHARS));
  const content = lines.filter((line) => /^\s*[^\s#]/.test(line));
  const indent = content[0]?.search(/\S/);
  const outer = content.filter((line) => line.search(/\S/) <= indent).map((line) => line.trim());
  if (outer[0]?.[0] === "{") return true;
  const pairs = outer.filter((line, index) => index === 0 || !CONTINUATION.test(line)).map((line) =>
    KEY_AND_VALUE.exec(line)
  );
  const isSetApart = lines[0].trim() === "";
  const keys = pairs.flatMap((pair) =>
    pair && !isLabelledSentence(pair[1], pair[2] ?? "", isSetApart) ? [pair[1]] : []
  );
  if (pairs[0] && keys.some((key) => isUsualKey(key) && key === key.toLowerCase())) return true;
  const hasHeading = lines.some((line) => /^#{2,6} /.test(line));
  return keys.length > 0 && pairs.every(Boolean) && (!hasHeading || keys.some((key) => /^[a-z]/.test(key)));
}

const LOOKS_LIKE = {
  yaml: looksLikeMapping,
  toml: (source: string): boolean => /^[ \t]*[\w."'-]+[ \t]*=/m.test(source),
  json: (source: string): boolean => /^\s*"[^"\n]+"\s*:/.test(source),
};

/** Front matter is a mapping, or is empty as Jekyll allows. A title, badges or a comment may come before it. */
export function findFrontMatter(text: string): FrontMatterSearch {
  let start = 0;
  let opening: RegExpExecArray | null;
  while (!(opening = matchAt(OPENING, text, start))) {
    if (!matchAt(PREFACE_PART, text, start)) return {};
    start = PREFACE_PART.lastIndex;
  }
  const format = opening[1] ? "toml" : opening[2] ? "json" : "yaml";
  const sourceStart = start + opening[0].length;
  const closing = matchAt(CLOSINGS[format], text, sourceStart);
  // With no closing delimiter, judge the text up to the first blank line.
  const source = closing ? text.slice(sourceStart, closing.index) : text.slice(sourceStart).split("\n\n", 1)[0];
  const isEmptyBlock = start === 0 && closing?.index === sourceStart;
  if (!isEmptyBlock && !LOOKS_LIKE[format](source)) return {};
  if (closing) return { frontMatter: { start, end: closing.index + closing[0].length, source, format } };
  return format === "yaml" ? { unclosedFrontMatter: start } : {};
}
