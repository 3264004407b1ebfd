import { matchAt } from "../../base/matches.ts";

export interface Token {
  readonly type: "word" | "operator" | "redirect";
  /** A word has lost its quotes, keeps its variables as written, and has `$()` for a substitution. */
  readonly text: string;
  /** As written, which tells a keyword or an assignment from quoted text. */
  readonly raw: string;
  readonly substitutions: readonly (readonly Token[])[];
}

interface TokenCursor {
  readonly line: string;
  at: number;
}

export const MAX_DEPTH = 64;

const BLANKS = /(?:[ \t\r]+|\\\n)+|#[^\n]*/y;
const REDIRECT = /\d{0,2}(?:<<<|<<-?|>>|>&|<&|>\||<>|[<>](?!\())|&>>?/y;
const OPERATOR = /&&|\|\||;;&?|;&|\|&|[;&|)\n]|\((?!\()/y;
const PLAIN = /[^ \t\r\n;&|()<>'"\\$`]+/y;
const PLAIN_IN_QUOTES = /[^"\\$`]+/y;

/** Moves past the bracket that closes the next `open`, and returns all it passed. A quoted one does not count. */
function readBalanced(cursor: TokenCursor, open: "(" | "${", close: string): string {
  const { line, at: start } = cursor;
  const isArray = line[start - 1] === "=" && line[start] === "(";
  for (let depth = 0; cursor.at < line.length;) {
    if (line.startsWith(open, cursor.at)) depth++;
    const char = line[cursor.at++];
    if (char === close && --depth === 0) break;
    if (char === "\\") cursor.at++;
    else if (char === "'" || char === '"') readUntil(cursor, char, char === '"' || line[cursor.at - 2] === "$");
    else if (char === "#" && isArray && /[\s(]/.test(line[cursor.at - 2])) readUntil(cursor, "\n", false);
  }
  return line.slice(start, cursor.at);
}

function readUntil(cursor: TokenCursor, quote: string, hasEscapes: boolean): string {
  const { line, at: start } = cursor;
  while (cursor.at < line.length && line[cursor.at] !== quote) {
    cursor.at += hasEscapes && line[cursor.at] === "\\" ? 2 : 1;
  }
  return line.slice(start, cursor.at++);
}

function readWord(cursor: TokenCursor, depth: number): Token {
  const { line, at: start } = cursor;
  const substitutions: Token[][] = [];
  let text = "";
  for (let isQuoted = false; cursor.at < line.length;) {
    const plain = matchAt(isQuoted ? PLAIN_IN_QUOTES : PLAIN, line, cursor.at)?.[0];
    const [char, next = ""] = [line[cursor.at], line[cursor.at + 1]];
    if (plain) {
      text += plain;
      cursor.at += plain.length;
    } else if (char === '"') {
      isQuoted = !isQuoted;
      cursor.at++;
    } else if (char === "\\") {
      if (next !== "\n") text += isQuoted && !'"\\$`'.includes(next) ? char + next : next;
      cursor.at += 2;
    } else if (char === "'" || (char === "$" && next === "'" && !isQuoted)) {
      cursor.at += char === "$" ? 2 : 1;
      const quoted = readUntil(cursor, "'", char === "$");
      text += char === "$" ? quoted.replace(/\\(['"\\])/g, "$1") : quoted;
    } else if (char === "`") {
      cursor.at++;
      substitutions.push(readTokens({ line: readUntil(cursor, "`", true), at: 0 }, depth + 1));
      text += "$()";
    } else if (char === "$" && next === "{") {
      text += readBalanced(cursor, "${", "}");
    } else if (
      line.startsWith("$((", cursor.at) || (char === "(" && (cursor.at === start || line[cursor.at - 1] === "="))
    ) {
      // Arithmetic or an array: neither holds commands, and `<<` in them starts no here-document.
      text += readBalanced(cursor, "(", ")");
    } else if (next === "(" && "$<>".includes(char)) {
      cursor.at += 2;
      substitutions.push(readTokens(cursor, depth + 1));
      text += "$()";
    } else if (char === "$") {
      // $"text" is text to be translated.
      if (isQuoted || next !== '"') text += char;
      cursor.at++;
    } else break;
  }
  return { type: "word", text, raw: line.slice(start, cursor.at), substitutions };
}

function skipHereDocument(cursor: TokenCursor, delimiter: string, isIndented: boolean): void {
  while (cursor.at < cursor.line.length) {
    const end = cursor.line.indexOf("\n", cursor.at);
    const text = cursor.line.slice(cursor.at, end < 0 ? undefined : end);
    cursor.at += text.length + 1;
    if ((isIndented ? text.replace(/^\t+/, "") : text).replace(/\r$/, "") === delimiter) return;
  }
}

function readTokens(cursor: TokenCursor, depth: number): Token[] {
  if (depth > MAX_DEPTH) throw new RangeError("Cannot read a command line that nests this deeply");
  const tokens: Token[] = [];
  const hereDocuments: [delimiter: string, isIndented: boolean][] = [];
  const take = (pattern: RegExp): string => {
    const text = matchAt(pattern, cursor.line, cursor.at)?.[0] ?? "";
    cursor.at += text.length;
    return text;
  };
  // Directly inside a `case`, a ")" ends a pattern and closes nothing.
  const open: ("(" | "case")[] = [];
  while (cursor.at < cursor.line.length) {
    if (take(BLANKS)) continue;
    const redirect = take(REDIRECT);
    const text = redirect || take(OPERATOR);
    if (text === "") {
      const [before, word] = [tokens.at(-1), readWord(cursor, depth)];
      if (before?.type === "redirect" && /^\d*<<-?$/.test(before.text)) {
        hereDocuments.push([word.text, before.text.endsWith("-")]);
      }
      if (word.raw === "in" && tokens.at(-2)?.raw === "case") open.push("case");
      if (word.raw === "esac" && open.at(-1) === "case") open.pop();
      tokens.push(word);
      continue;
    }
    if (text === "(") open.push(text);
    if (text === ")" && open.at(-1) !== "case" && !open.pop() && depth > 0) break;
    if (text === "\n") { for (const document of hereDocuments.splice(0)) skipHereDocument(cursor, ...document); }
    tokens.push({ type: redirect ? "redirect" : "operator", text, raw: text, substitutions: [] });
  }
  return tokens;
}

/** Comments and here-document bodies yield no tokens. Throws a RangeError past `MAX_DEPTH` substitutions. */
export function tokenise(line: string): Token[] {
  return readTokens({ line, at: 0 }, 0);
}
