import { confirm, isCancel, log, multiselect, text } from "@clack/prompts";
import { SoulError } from "../base/errors.ts";
import type { Terminal } from "../ops/terminal.ts";

async function answered<T>(question: Promise<T | symbol>): Promise<T> {
  const answer = await question;
  if (isCancel(answer)) throw new SoulError("input", "cancelled: nothing was written");
  return answer as T;
}

export const terminal: Terminal = {
  ask: (message, fallback, check) =>
    answered<string>(text({
      message,
      placeholder: fallback,
      defaultValue: fallback,
      validate: (answer) => answer ? check(answer) : undefined,
    })),
  choose: (message, options, chosen) =>
    answered<string[]>(multiselect({ message, options: [...options], initialValues: chosen, required: false })),
  confirm: (message, initialValue) => answered<boolean>(confirm({ message, initialValue })),
  show: (title, body) => log.step(`${title}\n${body}`),
};
