import { formatLimit, MAX_SURFACED_BYTES } from "../../base/limits.ts";
import { FRONT_MATTER } from "../../rules/examples.ts";
import type { Rule, Subject } from "../../rules/rule.ts";
import { linesOf } from "../../rules/subject.ts";
import { knownSection, missingSections, readFrontMatter, REQUIRED_SECTIONS } from "./shape.ts";

const withKey = (line: string): string => FRONT_MATTER.replace(/---\n$/, `${line}\n---\n`);

const looksLikeGuardrails: Rule = {
  id: "front-matter/looks-like-guardrails",
  kind: "format",
  severity: "error",
  summary: "A file with no front matter and none of the five sections is not a profile",
  roles: ["profile"],
  reason: "Most files called SOUL.md hold an agent's voice and conduct. Those are guardrails, where rules belong, so " +
    "this one finding replaces those of the other profile rules.",
  standsAlone: true,
  examples: { failing: ["# Soul\n\nBe direct. Never flatter."], passing: [`${FRONT_MATTER}\n## Voice\n\nDirect.`] },
  *check(subject) {
    const { frontMatter, unclosedFrontMatter } = subject.document;
    if (frontMatter || unclosedFrontMatter !== undefined) return;
    if (subject.derive(missingSections).length < REQUIRED_SECTIONS.length) return;
    yield {
      message: subject.document.text.trim() === ""
        ? "the file is empty: a profile has front matter and five sections"
        : "this looks like guardrails, not a profile: it has no front matter and none of the five sections. Check it " +
          "with `soul validate --as guardrails`, and use it by setting context.soulPath (`soul init` does that)",
    };
  },
};

const missingFrontMatter: Rule = {
  id: "front-matter/missing",
  kind: "format",
  severity: "error",
  summary: "A profile starts with front matter",
  roles: ["profile"],
  reason: "The front matter says which version of the format this is, and what the profile describes.",
  examples: { failing: ["## Voice\n\nDirect."], passing: [`${FRONT_MATTER}\n## Voice\n\nDirect.`] },
  *check(subject) {
    const { frontMatter, unclosedFrontMatter, text } = subject.document;
    if (frontMatter) return;
    const stray = text.search(/^schema_version:/m);
    if (unclosedFrontMatter !== undefined) {
      yield { offset: unclosedFrontMatter, message: "front matter is never closed: end it with a line of just ---" };
    } else if (stray !== -1) {
      yield {
        offset: stray,
        message: "front matter has to come first in the file, as lines of key: value between two lines of just ---",
      };
    } else {
      yield {
        message: 'no front matter: start with the lines ---, schema_version: "1.0", identity_for: this-repo, ---',
      };
    }
  },
};

const frontMatterSyntax: Rule = {
  id: "front-matter/syntax",
  kind: "format",
  severity: "error",
  summary: "Front matter is YAML, with each key once",
  roles: ["profile"],
  reason:
    "A value that holds a colon and a space needs quotes. If a key is repeated, it is unclear which value counts.",
  examples: {
    failing: [withKey("provenance: Notes: second draft")],
    passing: [withKey('provenance: "Notes: second draft"')],
  },
  check: (subject) => subject.derive(readFrontMatter).syntaxProblems,
};

const frontMatterSchema: Rule = {
  id: "front-matter/schema",
  kind: "format",
  severity: "error",
  summary: "Front matter has the required keys, no unknown ones, and valid values",
  roles: ["profile"],
  reason: "schema_version and identity_for are required; provenance, last_updated and tags are optional.",
  examples: { failing: [withKey("last_updated: 2027-02-30")], passing: [withKey("last_updated: 2027-02-28")] },
  check: (subject) => subject.derive(readFrontMatter).schemaProblems,
};

/** Says how to fix the missing headings. If a line looks like one of them, it points at that line. */
function suggestHeadingFix(subject: Subject, missing: readonly string[]): string {
  for (const { 0: text, index } of subject.document.text.matchAll(/^[^\n]{5,32}$/gm)) {
    const title = knownSection(text);
    if (title === undefined || !missing.includes(title)) continue;
    return `line ${
      subject.derive(linesOf).lineAt(index)
    } is not a level-two heading; write "## ${title}", outside any code`;
  }
  return `add ${missing.map((title) => `"## ${title}"`).join(", ")}`;
}

const missingSection: Rule = {
  id: "section/missing",
  severity: "error",
  summary: "A profile has its five required sections",
  roles: ["profile"],
  reason: "They are level-two headings, in any order and letter case.",
  examples: {
    failing: [`${FRONT_MATTER}\n## What I am\n## What I am not\n## Discipline\n## Influences`],
    passing: [`${FRONT_MATTER}\n## What I am\n## What I am not\n## Voice\n## Discipline\n## Influences`],
  },
  *check(subject) {
    const missing = subject.derive(missingSections);
    if (missing.length === 0) return;
    yield { message: `required sections missing: ${JSON.stringify(missing)}: ${suggestHeadingFix(subject, missing)}` };
  },
};

export const profileTooLong: Rule = {
  id: "surface/too-long",
  severity: "error",
  summary: `A profile stays under ${formatLimit(MAX_SURFACED_BYTES)}`,
  roles: ["profile"],
  reason: "Session start has one second, and reads no more of a file than that. The rest is neither checked nor sent.",
  *check({ byteSize }) {
    if (byteSize <= MAX_SURFACED_BYTES) return;
    yield { message: `session start reads only the first ${formatLimit(MAX_SURFACED_BYTES)}: shorten the profile` };
  },
};

export const PROFILE_RULES: readonly Rule[] = [
  looksLikeGuardrails,
  missingFrontMatter,
  frontMatterSyntax,
  frontMatterSchema,
  missingSection,
  profileTooLong,
];
