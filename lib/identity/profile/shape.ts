// A profile's required sections and front matter. Both the rules and the audit event use these results.
import * as v from "valibot";
import { SoulError } from "../../base/errors.ts";
import type { Problem } from "../../base/finding.ts";
import { describeIssues } from "../../base/schema.ts";
import { parseYaml } from "../../base/yaml.ts";
import type { Subject } from "../../rules/rule.ts";
import { linesOf } from "../../rules/subject.ts";
import { redactSecrets } from "../../sanitise/secrets/find.ts";
import { profileFrontMatterSchema } from "./front_matter_schema.ts";

export const REQUIRED_SECTIONS = ["What I am", "What I am not", "Voice", "Discipline", "Influences"] as const;
const KNOWN_SECTIONS = [...REQUIRED_SECTIONS, "Refusals", "Glossary", "Provenance"] as const;

export interface ProfileFrontMatter {
  /** The keys and values as they were written, valid or not. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly syntaxProblems: readonly Problem[];
  readonly schemaProblems: readonly Problem[];
}

/** Letter case, emphasis, numbering, emoji and punctuation do not change which section a title names. */
function titleKey(title: string): string {
  return title.slice(0, 256).normalize("NFKC").toLowerCase()
    .replace(/<!--.*?-->|<\/?[a-z][^<>]*>|\]\([^()]*\)|\{#[\w-]+\}|&\w+;/g, "").replace(/\bi['’]m\b/, "i am")
    .replace(/\P{L}+/gu, "");
}

const KNOWN_BY_KEY = new Map(KNOWN_SECTIONS.map((title) => [title.toLowerCase().replaceAll(" ", ""), title]));

export function knownSection(title: string): string | undefined {
  return KNOWN_SECTIONS.find((known) => known === title) ?? KNOWN_BY_KEY.get(titleKey(title));
}

export function missingSections({ document }: Subject): string[] {
  const present = new Set(document.sections.map(({ title }) => knownSection(title)));
  return REQUIRED_SECTIONS.filter((title) => !present.has(title));
}

export function readFrontMatter(subject: Subject): ProfileFrontMatter {
  const { frontMatter } = subject.document;
  if (!frontMatter) return { values: {}, syntaxProblems: [], schemaProblems: [] };
  const problemAt = (line: number, message: string): Problem => ({
    line: subject.derive(linesOf).lineAt(frontMatter.start) + line,
    message: `front matter: ${redactSecrets(message)}`,
  });
  try {
    const yaml = parseYaml(frontMatter.source);
    const { issues = [] } = v.safeParse(profileFrontMatterSchema, yaml.value ?? {});
    const schemaProblems = describeIssues(issues, "it")
      .map(({ keys, message }) => problemAt(yaml.lineOf(keys), message));
    return { values: Object(yaml.value), syntaxProblems: [], schemaProblems };
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    return { values: {}, syntaxProblems: [problemAt(error.line ?? 0, error.reason)], schemaProblems: [] };
  }
}
