import { MAX_DEPTH, type Token, tokenise } from "./tokens.ts";

interface Redirects {
  /** The file that takes standard output. */
  readonly stdout?: string;
  /** The file that takes standard error, where it does not follow standard output. */
  readonly stderr?: string;
}

export interface ShellCommand extends Redirects {
  readonly type: "command";
  readonly words: readonly string[];
  /** The substitutions, which run first. */
  readonly parts: readonly Node[];
}

/**
 * An `if` has conditions and branches by turns, and perhaps an `else` last. A `repeat` is a loop, a `case` or a
 * function's body: it runs any number of times. In a `chain`, `operators[i]` follows `parts[i]`.
 */
export interface Compound extends Redirects {
  readonly type: "list" | "chain" | "pipe" | "not" | "background" | "subshell" | "shell" | "if" | "repeat";
  readonly parts: readonly Node[];
  readonly operators?: readonly string[];
}

export type Node = ShellCommand | Compound;

const CLOSER = /^(?:[)}]|then|elif|else|fi|do|done|esac|;;&?|;&)$/;
const ASSIGNMENT = /^[A-Za-z_]\w*(?:\[\w*\])?\+?=/;

/** Lenient: a stray closer is skipped and a missing one supplied. */
function parseTokens(tokens: readonly Token[], depth: number): Node {
  let at = 0;
  const peek = (ahead = 0): string => tokens[at + ahead]?.raw ?? "";
  const take = (...texts: string[]): boolean => texts.includes(peek()) && ++at > 0;
  const skipLines = (): void => {
    while (peek() === "\n") at++;
  };
  const skipPast = (...texts: string[]): void => {
    while (at < tokens.length && !take(...texts)) at++;
  };

  function parseSimple(): ShellCommand {
    const [words, parts]: [string[], Node[]] = [[], []];
    const redirects: { stdout?: string; stderr?: string } = {};
    // Between [[ and ]], operators are words.
    for (let isTest = peek() === "[["; at < tokens.length && (isTest || tokens[at].type !== "operator"); at++) {
      const redirect = tokens[at].type === "redirect" && tokens[at + 1]?.type === "word" ? tokens[at++].text : "";
      const { type, text, raw, substitutions } = tokens[at];
      for (const inner of substitutions) parts.push(parseTokens(inner, depth + 1));
      if (raw === "]]") isTest = false;
      if (/^[1&]?>[>|]?$/.test(redirect) || (redirect === ">&" && !/^\d$/.test(text))) redirects.stdout = text;
      else if (/^2>[>|]?$/.test(redirect)) redirects.stderr = text;
      else if (!redirect && type === "word" && (words.length > 0 || !ASSIGNMENT.test(raw))) words.push(text);
    }
    return { type: "command", words, parts, ...redirects };
  }

  function parseBody(closer: string): Node {
    const body = parseList();
    take(closer);
    return body;
  }

  function parseCompound(): Compound | undefined {
    const parts: Node[] = [];
    if (take("(")) return { type: "subshell", parts: [parseBody(")")] };
    if (take("{")) return { type: "list", parts: [parseBody("}")] };
    if (take("if")) {
      do parts.push(parseBody("then"), parseList()); while (take("elif"));
      if (take("else")) parts.push(parseList());
      take("fi");
      return { type: "if", parts };
    }
    if (take("while", "until")) return { type: "repeat", parts: [parseBody("do"), parseBody("done")] };
    if (take("for", "select")) {
      const header = peek().startsWith("((") ? [] : parseSimple().parts;
      skipPast("do");
      return { type: "repeat", parts: [...header, parseBody("done")] };
    }
    if (take("case")) {
      skipPast("in");
      for (skipLines(); at < tokens.length && !take("esac"); skipLines()) {
        skipPast(")");
        parts.push(parseList());
        take(";;", ";&", ";;&");
      }
      return { type: "repeat", parts };
    }
    if (!take("function") && !(peek(1) === "(" && peek(2) === ")")) return undefined;
    at += peek(1) === "(" && peek(2) === ")" ? 3 : 1;
    skipLines();
    return { type: "repeat", parts: [parseCommand()] };
  }

  function parseCommand(): Node {
    if (++depth > MAX_DEPTH) throw new RangeError("Cannot read a command line that nests this deeply");
    if (peek() === "time" && ["(", "{", "for"].includes(peek(1))) at++;
    const compound = parseCompound();
    const simple = compound && tokens[at]?.type !== "redirect" ? undefined : parseSimple();
    depth--;
    return compound ? { ...compound, stdout: simple?.stdout, stderr: simple?.stderr } : simple!;
  }

  function parsePipe(): Node {
    let isNegated = false;
    while (take("!")) isNegated = !isNegated;
    const parts = [parseCommand()];
    while (take("|", "|&")) {
      skipLines();
      parts.push(parseCommand());
    }
    const pipe: Node = parts.length > 1 ? { type: "pipe", parts } : parts[0];
    return isNegated ? { type: "not", parts: [pipe] } : pipe;
  }

  function parseChain(): Node {
    const [parts, operators]: [Node[], string[]] = [[parsePipe()], []];
    while (take("&&", "||")) {
      operators.push(peek(-1));
      skipLines();
      parts.push(parsePipe());
    }
    return parts.length > 1 ? { type: "chain", parts, operators } : parts[0];
  }

  function parseList(isOutermost = false): Node {
    const parts: Node[] = [];
    while (at < tokens.length) {
      if (take(";", "\n")) continue;
      if (!CLOSER.test(peek())) {
        const chain = parseChain();
        parts.push(take("&") ? { type: "background", parts: [chain] } : chain);
      } else if (isOutermost) at++;
      else break;
    }
    return { type: "list", parts };
  }

  return parseList(true);
}

/** Reads POSIX shell and the common parts of bash. Never throws: a line that nests too deeply is an empty list. */
export function parseShell(line: string): Node {
  try {
    return parseTokens(tokenise(line), 0);
  } catch (error) {
    if (error instanceof RangeError) return { type: "list", parts: [] };
    throw error;
  }
}

/** In the order they start, so a substitution comes before the command that holds it. */
export function commandsOf(node: Node, found: ShellCommand[] = []): ShellCommand[] {
  for (const part of node.parts) commandsOf(part, found);
  if (node.type === "command") found.push(node);
  return found;
}

/**
 * The words of each simple command, unquoted, without assignments and redirections. Here-document bodies, comments and
 * quoted text are not commands.
 */
export function simpleCommands(line: string): string[][] {
  return commandsOf(parseShell(line)).filter(({ words }) => words.length > 0).map(({ words }) => [...words]);
}
