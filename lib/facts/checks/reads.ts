// Which files a shell command plainly shows or edits.
import { isAbsolute, join } from "node:path";
import { inlineScriptOf, programOf, unwrap } from "./runners.ts";
import { simpleCommands } from "./shell.ts";
import { SHOWS_FILES } from "./showing.ts";

export interface ShellReading {
  /** From the folder in which the command started. */
  readonly files: readonly string[];
  /** Whether all its output is the text of files, or their names. */
  readonly isPlainRead: boolean;
}

const ONLY_READS = /^(?:cd|echo|printf|pwd|ls|tree|find|fd|[ef]?grep|rg|ag|awk|wc|sort|uniq|cut|tr|jq|diff|true|soul)$/;
const GIT_READS = /^(?:show|diff|log|grep|blame|status|ls-files)$/;

function withInlineScript(words: readonly string[]): (readonly string[])[] {
  const script = inlineScriptOf(words);
  return script === undefined ? [words] : simpleCommands(script).slice(1).map(unwrap);
}

/** An option's value or a script may be among the files, so the caller has to check that each exists. */
export function readShellCommand(line: string): ShellReading {
  const files: string[] = [];
  let [folder, isPlainRead] = [".", true];
  const inFolder = (path: string): string => isAbsolute(path) ? path : join(folder, path);
  for (const [first, ...rest] of simpleCommands(line).map(unwrap).flatMap(withInlineScript)) {
    const program = programOf(first);
    const operands = rest.filter((word) => !/^-|^\d*$/.test(word));
    if (program === "cd") folder = inFolder(operands[0] ?? "~");
    if (SHOWS_FILES.exec(`${program} `)?.index === 0) files.push(...operands.map(inFolder));
    else {isPlainRead &&= ONLY_READS.test(program) || (program === "git" && GIT_READS.test(
        rest.find((word, at) => word[0] !== "-" && !/^-[cC]$/.test(rest[at - 1])) ?? "",
      ));}
  }
  return { files, isPlainRead };
}
