import { confirm, isCancel, log, multiselect, text } from "@clack/prompts";
import { SoulError } from "../base/errors.ts";
import type { Terminal } from "../ops/terminal.ts";

async function requireAnswer<T>(question: Promise<T | symbol>): Promise<T> {
  const answer = await question;
  if (isCancel(answer)) throw new SoulError("input", "cancelled: nothing was written");
  return answer as T;
}

export const terminal: Terminal = {
  ask: (message, fallback, check) =>
    requireAnswer<string>(text({
      message,
      placeholder: fallback,
      defaultValue: fallback,
      validate: (answer) => answer ? check(answer) : undefined,
    })),
  choose: (message, options, chosen) =>
    requireAnswer<string[]>(multiselect({ message, options: [...options], initialValues: chosen, required: false })),
  confirm: (message, initialValue) => requireAnswer<boolean>(confirm({ message, initialValue })),
  show: (title, body) => log.step(`${title}\n${body}`),
};
