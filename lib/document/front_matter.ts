// Tells front matter from text that merely stands between two thematic breaks.
import type { Range } from "./blocks.ts";
import { matchAt } from "./matches.ts";

export interface FrontMatter extends Range {
  /** The lines between the two delimiters. */
  readonly source: string;
  readonly format: "yaml" | "toml";
}

export interface FrontMatterSearch {
  readonly frontMatter?: FrontMatter;
  /** Where a `---` opened front matter that nothing closed. */
  readonly unclosedFrontMatter?: number;
}

// A blank line, a heading of either kind, or a comment.
const PREFACE_PART = /[^\S\n]*\n|#{1,6} [^\n]*\n|[^\n]+\n=+[ \t]*\n|<!--[^]*?-->[ \t]*\n/y;
const OPENING = /(?:---(?:ya?ml)?|(\+\+\+))[ \t]*\n/y;
const YAML_CLOSING = /^(?:---|\.\.\.)[ \t]*$/gm;
const TOML_CLOSING = /^\+\+\+[ \t]*$/gm;
const TOML_KEY = /^[ \t]*[\w."'-]+[ \t]*=/m;

// A longer run of words before a colon is a sentence.
const KEY = String.raw`(?:"[^"]*"|'[^']*'|[^\s#*>|:\[\]-][^\s:]*(?: [^\s:]+){0,2}) ?:(?:\s|$)`;
const OPENS_MAPPING = new RegExp(String.raw`^(?:${KEY}|\{)`);
const CONTINUES_MAPPING = new RegExp(String.raw`^(?:[^:]+:(?:\s|$)|-(?:\s|$)|[{}\]])`);
const USUAL_KEY =
  /^(?:schema_version|identity_for|title|name|description|created|date|tags|status|supersedes|aliases|type)(?=:)/i;
const LOWER_CASE_KEY = /^[a-z_$][\w.$-]*:/;
// Enough lines to tell by, however long the front matter is.
const MAX_JUDGED_LINES = 256;

/**
 * Judges by shape and not with a parser, for two reasons. "Morning: fixed the bug" is valid YAML and is still prose,
 * and front matter with a typing error has to stay front matter so that the error can be reported.
 */
function looksLikeMapping(source: string, isAtTop: boolean): boolean {
  const lines = source.split("\n", MAX_JUDGED_LINES);
  const content = lines.filter((line) => /^\s*[^\s#]/.test(line));
  const indent = content[0]?.search(/\S/);
  const outer = content.filter((line) => line.search(/\S/) <= indent).map((line) => line.trimStart());
  if (outer.some((line) => USUAL_KEY.test(line) && LOWER_CASE_KEY.test(line)) && outer[0].includes(":")) return true;
  if (!OPENS_MAPPING.test(outer[0] ?? "") || !outer.every((line) => CONTINUES_MAPPING.test(line))) return false;
  // Below a title or a blank line, a capitalised word with a colon is more likely a label.
  return (isAtTop && lines[0] === content[0]) || LOWER_CASE_KEY.test(outer[0]) ||
    (isAtTop && outer.every((line) => USUAL_KEY.test(line)));
}

/** Front matter is a mapping with at least one key. Blank lines, headings and comments may stand above it. */
export function findFrontMatter(text: string): FrontMatterSearch {
  let start = 0;
  let opening: RegExpExecArray | null;
  while (!(opening = matchAt(OPENING, text, start))) {
    if (!matchAt(PREFACE_PART, text, start)) return {};
    start = PREFACE_PART.lastIndex;
  }
  const format = opening[1] ? "toml" : "yaml";
  const sourceStart = start + opening[0].length;
  const closing = matchAt(format === "toml" ? TOML_CLOSING : YAML_CLOSING, text, sourceStart);
  // With no closing line, the keys end at the first blank one.
  const source = closing ? text.slice(sourceStart, closing.index) : text.slice(sourceStart).split("\n\n", 1)[0];
  const isAtTop = text.slice(0, start).trim() === "";
  if (!(format === "toml" ? TOML_KEY.test(source) : looksLikeMapping(source, isAtTop))) return {};
  return closing
    ? { frontMatter: { start, end: closing.index + closing[0].length, source, format } }
    : { unclosedFrontMatter: start };
}
