// Identity and guardrails are instructions, so they are not sanitised. The prompt has the same bytes as mono-agent's.
import { SoulError } from "../base/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { decodeText, findInvalidLine } from "../base/text.ts";
import { DEFAULT_ORIGIN, type Location, readRequired } from "../project/location.ts";
import type { Project } from "../project/project.ts";
import { defaultGuardrails, type Sources } from "./guardrails.ts";

export const BUILT_IN = "built-in";

export interface PromptSection {
  readonly role: "guardrails" | "identity";
  /** The file, or `built-in`. */
  readonly source: string;
  /** The setting or variable that chose the source. */
  readonly origin: string;
  readonly text: string;
  /** The first line with a byte that became U+FFFD. */
  readonly invalidLine?: number;
}

const HEADINGS = { guardrails: "## Core Guardrails", identity: "## Identity" } as const;

export function readSection(role: PromptSection["role"], file: Location): PromptSection {
  const bytes = readRequired(file, MAX_DOCUMENT_BYTES);
  const whole = decodeText(bytes).replace(/\r\n?/g, "\n");
  const invalidLine = findInvalidLine(bytes, whole);
  return { role, source: file.shown, origin: file.origin, text: whole.trim(), invalidLine };
}

export function readGuardrails({ guardrails }: Project, sources: Sources): PromptSection {
  return guardrails
    ? readSection("guardrails", guardrails)
    : { role: "guardrails", source: BUILT_IN, origin: DEFAULT_ORIGIN, text: defaultGuardrails(sources) };
}

export function requireText(section: PromptSection): PromptSection {
  if (section.text !== "") return section;
  throw new SoulError("input", `the ${section.role} file is empty (chosen by ${section.origin})`, {
    path: section.source,
  });
}

/** Guardrails, then identity. Throws if a configured file is missing or empty, and never substitutes a default. */
export function readPrompt(project: Project, sources: Sources): PromptSection[] {
  const identity = readSection("identity", project.identity);
  return [readGuardrails(project, sources), identity].map(requireText);
}

export function assemble(sections: readonly Pick<PromptSection, "role" | "text">[]): string {
  return sections.map(({ role, text }) => `${HEADINGS[role]}\n\n${text}`).join("\n\n");
}
