import type { CheckPlan } from "./plan.ts";
import { commandsOf, type Node, type ShellCommand } from "./shell.ts";
import type { Output } from "./summaries.ts";

/** What the output of the line's own `echo` commands reveals about its other commands. */
export interface Echoed {
  /** Whether a part of the line succeeded, if it ran. */
  readonly succeeded: ReadonlyMap<Node, boolean>;
  readonly ran: ReadonlySet<Node>;
}

const STATUS = /\$\?|\$\{\?\}|\$\{PIPESTATUS\[(\d)\]\}/;
/** A runner may print these words itself, so they do not prove that an `echo` ran. */
const COMMON_WORD = /^\W*(?:ok|pass(?:ed)?|success|done|fail(?:ed)?|error)?\W*$/i;
const NO_ECHOES: Echoed = { succeeded: new Map(), ran: new Set() };
const MAX_ECHOES = 32;
const MAX_ECHO_CHARS = 200;

/** Timed out, interrupted, killed or cut off by a closed pipe: the run has no verdict. */
export function isKilled(exitCode: number): boolean {
  return [124, 130, 137, 141, 143].includes(exitCode);
}

function textOf({ words }: ShellCommand): string {
  return words.slice(1).join(" ").trim();
}

function findPredecessors(node: Node, found = new Map<Node, Node>()): Map<Node, Node> {
  node.parts.forEach((part, at) => {
    if (node.type === "list" && at > 0) found.set(part.type === "chain" ? part.parts[0] : part, node.parts[at - 1]);
    findPredecessors(part, found);
  });
  return found;
}

/**
 * Reads the output of `; echo "exit $?"`, `; echo ${PIPESTATUS[0]}` and `&& echo TYPES_OK`. An echo counts only if no
 * other line of output could be mistaken for it.
 */
export function readEchoes({ root, echoes, quotesFiles }: CheckPlan, output: Output): Echoed {
  if (echoes.length === 0 || echoes.length > MAX_ECHOES) return NO_ECHOES;
  const [succeeded, ran] = [new Map<Node, boolean>(), new Set<Node>()];
  const lines = output.lines;
  const texts = commandsOf(root).filter(({ words }) => /^(?:echo|printf)$/.test(words[0])).map(textOf);
  const predecessors = findPredecessors(root);
  for (const echo of echoes) {
    const text = textOf(echo);
    if (text.length > MAX_ECHO_CHARS || echo.parts.length > 0) continue;
    const status = STATUS.exec(text);
    if (!status) {
      const isOwn = !quotesFiles && !COMMON_WORD.test(text) &&
        texts.filter((other) => other.includes(text)).length === 1;
      if (isOwn && lines.includes(text)) ran.add(echo);
      continue;
    }
    const [head, tail] = [text.slice(0, status.index), text.slice(status.index + status[0].length)];
    const codes = lines.filter((line) => line.startsWith(head) && line.endsWith(tail))
      .map((line) => line.slice(head.length, line.length - tail.length)).filter((code) => /^\d{1,3}$/.test(code));
    const lookalikes = echoes.filter((other) => textOf(other).replace(STATUS, "\0") === `${head}\0${tail}`);
    const [code, before] = [Number(codes[lookalikes.indexOf(echo)]), predecessors.get(echo)];
    if (!before || codes.length !== lookalikes.length || isKilled(code)) continue;
    const links = before.type === "chain" ? before.parts : [before];
    const last = links[links.length - 1];
    const subject = status[1] === undefined ? before : last.type === "pipe" ? last.parts[Number(status[1])] : undefined;
    if (!subject) continue;
    succeeded.set(subject, code === 0);
    ran.add(echo);
    // If a simple command had ended the `&&` chain early, the echo would have printed that command's failure.
    const hasOnlyAnd = before.type !== "chain" || !before.operators?.includes("||");
    if (code === 0 && hasOnlyAnd && links.slice(0, -1).every(({ type }) => type === "command")) ran.add(last);
  }
  return { succeeded, ran };
}
