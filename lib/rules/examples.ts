import type { Rule } from "./rule.ts";
import { createSubject } from "./subject.ts";

export interface ExampleResult {
  readonly rule: string;
  readonly example: string;
  readonly expected: "passing" | "failing";
  readonly ok: boolean;
}

/** The smallest valid front matter of a profile. */
export const FRONT_MATTER = '---\nschema_version: "1.0"\nidentity_for: this-repo\n---\n';

/** Runs a rule on its own examples, each as the body of a document in the rule's first role. */
export function runExamples(rule: Rule): ExampleResult[] {
  const [role] = rule.roles;
  return (["failing", "passing"] as const).flatMap((expected) =>
    (rule.examples?.[expected] ?? []).map((example) => {
      const isBody = role === "profile" && rule.kind !== "format" && !example.startsWith("---");
      const subject = createSubject(`${isBody ? FRONT_MATTER : ""}${example}\n`, "example.md", role);
      const isFlagged = [...rule.check(subject)].length > 0;
      return { rule: rule.id, example, expected, ok: isFlagged === (expected === "failing") };
    })
  );
}
