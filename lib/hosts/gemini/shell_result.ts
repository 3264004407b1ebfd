// Gemini reports a shell call as text: a label, the output, and lines about how it ended.

export interface ShellResult {
  readonly output: string;
  /** False if the text is not a command's result at all. */
  readonly isLabelled: boolean;
  /** The text omits a code of 0. */
  readonly exitCode?: number;
  readonly wasSignalled: boolean;
}

const MAX_TRAILER_CHARS = 400;
const LABEL = /^(?:<untrusted_context>\n)?Output: /;
const TRAILER =
  /(?=\n|$)(?:\nExit Code: (-?\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: \d+)?(?:\n<\/untrusted_context>)?$/;

export function readShellResult(text: string): ShellResult {
  const [, code, signal] = TRAILER.exec(text.slice(-MAX_TRAILER_CHARS).trimEnd())!;
  const label = LABEL.exec(text)?.[0];
  return {
    output: text.slice(label?.length),
    isLabelled: label !== undefined,
    exitCode: code === undefined ? undefined : Number(code),
    wasSignalled: signal !== undefined,
  };
}
