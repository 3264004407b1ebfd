import { countChars } from "../base/cut.ts";
import { choice, list } from "../base/schema.ts";
import { CAPABILITIES, sourcesFor } from "../identity/guardrails.ts";
import { assemble, type PromptSection, readPrompt } from "../identity/prompt.ts";
import { openProject } from "../project/project.ts";
import { defineOperation, optional } from "./operation.ts";

export interface AssembledPrompt {
  readonly prompt: string;
  readonly sections: readonly (Pick<PromptSection, "role" | "source" | "origin"> & {
    readonly chars: number;
    readonly bytes: number;
    /** The first line with a byte that is not valid text. */
    readonly invalid_line?: number;
  })[];
}

export const prompt = defineOperation({
  name: "prompt",
  summary: "Print the guardrails and the identity as one prompt, each verbatim",
  example: "soul prompt --capability memory-search --capability run-history",
  effect: "operator",
  input: {
    capability: optional(
      list(choice(CAPABILITIES)),
      "NAME",
      `A source that the built-in guardrails may name: ${CAPABILITIES.join(", ")}`,
    ),
  },
  run({ capability = [] }, call): AssembledPrompt {
    const sections = readPrompt(openProject(call), sourcesFor(capability));
    return {
      prompt: assemble(sections),
      sections: sections.map(({ role, source, origin, text, invalidLine }) => (
        { role, source, origin, chars: countChars(text), bytes: Buffer.byteLength(text), invalid_line: invalidLine }
      )),
    };
  },
  text: ({ prompt }) => prompt,
  notices: ({ sections }) =>
    sections.filter(({ invalid_line }) => invalid_line).map(({ source, invalid_line }) =>
      `${source}:${invalid_line}: an invalid byte became U+FFFD: save the file as UTF-8`
    ),
});
