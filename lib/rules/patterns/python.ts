// Python's `re` syntax, rewritten for RE2, which matches in linear time.

/**
 * RE2's `\b` knows only ASCII, where Python's knows every script. So a text is matched with this character at each of
 * its word boundaries: `\b` becomes the character, and everything else in the pattern steps over it.
 */
export const BOUNDARY = "\x01";

export interface Translated {
  readonly source: string;
  /** Whether the text has to have its boundaries marked. */
  readonly needsBoundaries: boolean;
}

// An earlier `\b` may already have consumed the boundary mark.
const AT_BOUNDARY = String.raw`(?:\x01|(?<=\x01))`;
const WORD = String.raw`\p{L}\p{N}_`;
const SPACE = String.raw`\t-\r\p{Z}`;
const UNICODE_SETS: Readonly<Record<string, string>> = { w: WORD, d: String.raw`\p{Nd}`, s: SPACE };
const FLAG_GROUP = /\(\?([aiLmsux]*)(?:-([imsx]+))?([:)])/y;
const TOKEN =
  /\\(?:x[\da-fA-F]{2}|x\{[\da-fA-F]+\}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[pP]\{[^}]*\}|N\{[^}]*\}|[0-7]{3}|0[0-7]?|[^])|\(\?(?:#[^)]*\)|P?<\w+>|<[=!]|P=|[=!>(])|(?:[*+?]|\{\d+(?:,\d*)?\}|\{,\d*\})[?+]?|[^]/uy;

function refuse(what: string): never {
  throw new SyntaxError(`${what} has no equivalent that runs in linear time`);
}

function tokenAt(pattern: string, offset: number): string {
  TOKEN.lastIndex = offset;
  return TOKEN.exec(pattern)![0];
}

/** Translates a literal character or an escape, inside a set or outside one. */
function translateLiteral(token: string): string {
  // A pattern must not match the boundary mark, so \x01 becomes \x02, which no visible text holds.
  const hex = (code: number): string => `\\x{${(code === 1 ? 2 : code).toString(16)}}`;
  if (token === "\\") throw new SyntaxError("it ends in a lone backslash");
  if (token[0] !== "\\") return /[\w\P{ASCII}]/u.test(token) ? token : hex(token.codePointAt(0)!);
  if (/^\\[uUx][^{]/.test(token)) return hex(parseInt(token.slice(2), 16));
  if (/^\\(?:0|[0-7]{3})/.test(token)) return hex(parseInt(token.slice(1), 8));
  if (/^\\[1-9]/.test(token)) return refuse("a backreference");
  if (token.startsWith("\\N")) throw new SyntaxError("\\N{...} is not known: write the character itself");
  return /^\\[a-zA-Z]/.test(token) ? token : hex(token.codePointAt(1)!);
}

/** Returns the set that starts at `start`, and the offset after it. No set ever matches a boundary mark. */
function translateSet(pattern: string, start: number, isAscii: boolean): [string, number] {
  const isNegated = pattern[start + 1] === "^";
  const first = start + (isNegated ? 2 : 1);
  let members = "";
  let folded = "";
  const complements: string[] = [];
  let offset = first;
  while (pattern[offset] !== "]" || offset === first) {
    if (offset >= pattern.length) throw new SyntaxError('a "[" is never closed');
    const token = pattern[offset] === "\\"
      ? tokenAt(pattern, offset)
      : String.fromCodePoint(pattern.codePointAt(offset)!);
    offset += token.length;
    const set = /^\\[wds]$/i.test(token) ? setOf(token[1].toLowerCase(), isAscii) : undefined;
    if (set && /[WDS]/.test(token)) complements.push(set);
    else members += set ?? (token === "-" ? token : token === "\\b" ? "\\x08" : translateLiteral(token));
    const plain = token.normalize("NFKC");
    if (plain !== token && plain.length === 1) folded += translateLiteral(plain);
  }
  members = members.replace(/-$/, "\\-").replace(/\\x(?:0[01]|\{[01]\})-/g, "\\x02-") + folded;
  if (!isNegated) {
    const parts = [...members ? [`[${members}]`] : [], ...complements.map((set) => `[^${set}\\x01]`)];
    return [`(?:${parts.join("|")})`, offset + 1];
  }
  // [^\W_] is "a word character but _": RE2 cannot subtract sets, but it can look behind.
  if (complements.length > 1) refuse("a negated set with two negated classes");
  const rest = members ? `(?<![${members}])` : "";
  return [complements.length === 0 ? `[^${members}\\x01]` : `(?:[${complements[0]}]${rest})`, offset + 1];
}

function setOf(letter: string, isAscii: boolean): string {
  return isAscii ? `\\${letter}` : UNICODE_SETS[letter];
}

/** Throws a SyntaxError that says what cannot be translated. */
export function translatePython(pattern: string): Translated {
  const pieces: string[] = [];
  const steps = new Set<number>();
  const step = (): void => void steps.add(pieces.push("") - 1);
  // Whether a `\b` can be the last thing matched so far, and the same for the earlier branches of each open group.
  let endsInBoundary = false;
  const branchEnds: boolean[] = [];
  const atom = (source: string): void => {
    endsInBoundary = false;
    pieces.push("(?:");
    step();
    pieces.push(`${source})`);
  };
  let needsBoundaries = false;
  let looksBehindForEnd = false;
  let scope = { isVerbose: false, isAscii: false, isDotAll: false, isLookbehind: false };
  const outer: (typeof scope)[] = [];

  for (let offset = 0; offset < pattern.length;) {
    FLAG_GROUP.lastIndex = offset;
    const flags = FLAG_GROUP.exec(pattern);
    const token = flags?.[0] ?? tokenAt(pattern, offset);
    offset += token.length;
    if (flags) {
      const [, on, off = "", end] = flags;
      const isOn = (flag: string, was: boolean): boolean => on.includes(flag) || (was && !off.includes(flag));
      if (end === ":") outer.push(scope);
      const { isVerbose, isAscii, isDotAll } = scope;
      scope = {
        isVerbose: isOn("x", isVerbose),
        isAscii: isOn("a", isAscii),
        isDotAll: isOn("s", isDotAll),
        isLookbehind: false,
      };
      const kept = `${on.replace(/[^im]/g, "")}-${off.replace(/[^im]/g, "")}`.replace(/-$/, "");
      pieces.push(kept === "" && end === ")" ? "" : `(?${kept}${end}`);
    } else if (scope.isVerbose && token === "#") offset = `${pattern}\n`.indexOf("\n", offset);
    else if ((scope.isVerbose && /^\s$/.test(token)) || token.startsWith("(?#")) continue;
    else if (token === "(?=" || token === "(?!") refuse("a lookahead");
    else if (token === "(?P=" || token === "(?(") refuse("a backreference");
    else if (token === "(?>") refuse("an atomic group");
    else if (token[0] === "(") {
      outer.push(scope);
      scope = { ...scope, isLookbehind: /^\(\?<[=!]/.test(token) };
      endsInBoundary = false;
      pieces.push(scope.isLookbehind ? `${token}(?:` : "(?:");
    } else if (token === ")") {
      if (outer.length === 0) throw new SyntaxError('a ")" closes nothing');
      endsInBoundary = branchEnds.splice(outer.length).includes(true) || endsInBoundary;
      if (scope.isLookbehind) {
        // The boundary mark may come after the current position, where a lookbehind cannot see it.
        if (endsInBoundary) refuse("\\b at the end of a lookbehind");
        pieces.push(")");
        step();
      }
      pieces.push(")");
      scope = outer.pop()!;
    } else if (/^(?:[*+?]|\{.)/.test(token)) {
      if (token.length > 1 && token.endsWith("+")) refuse("a possessive quantifier");
      pieces.push(token.replace("{,", "{0,"));
    } else if (token === "[") {
      const [set, end] = translateSet(pattern, offset - 1, scope.isAscii);
      atom(set);
      offset = end;
    } else if (token === "\\b" || token === "\\B") {
      if (scope.isAscii) pieces.push(token);
      else if (token === "\\B") refuse("\\B");
      else pieces.push(AT_BOUNDARY);
      needsBoundaries ||= !scope.isAscii;
      endsInBoundary ||= !scope.isAscii;
    } else if (token === "$" || token === "\\Z" || token === "\\z") {
      looksBehindForEnd ||= [scope, ...outer].some(({ isLookbehind }) => isLookbehind);
      step();
      pieces.push(token === "$" ? token : "\\z");
    } else if (token === "^" || token === "\\A") {
      pieces.push(needsBoundaries ? `(?:${token}|(?<=${token}\\x01))` : token);
    } else if (token === "|") {
      branchEnds[outer.length] ||= endsInBoundary;
      endsInBoundary = false;
      pieces.push(token);
    } else if (token === ".") atom(scope.isDotAll ? "[^\\x01]" : "[^\\n\\x01]");
    else if (/^\\[wds]$/i.test(token)) atom(translateSet(`[${token}]`, 0, scope.isAscii)[0]);
    else if (token.normalize("NFKC") === token) atom(translateLiteral(token));
    else {
      // The text is in NFKC form, where an ellipsis is three full stops.
      pieces.push("(?:");
      for (const character of token.replace(/^\\/, "").normalize("NFKC")) atom(translateLiteral(character));
      pieces.push(")");
    }
  }
  if (outer.length > 0) throw new SyntaxError('a "(" is never closed');
  // A boundary mark just after the current position would hide the end of the line from the lookbehind.
  if (needsBoundaries && looksBehindForEnd) refuse("\\b together with $ inside of a lookbehind");
  const source = pieces.map((piece, index) => needsBoundaries && steps.has(index) ? "\\x01?" : piece).join("");
  return { source, needsBoundaries };
}

export function markBoundaries(text: string): string {
  return text.replace(/[\p{L}\p{N}_]+/gu, `${BOUNDARY}$&${BOUNDARY}`);
}
