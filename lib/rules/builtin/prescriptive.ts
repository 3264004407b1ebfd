import { LEADING, OBLIGATION } from "../../../patterns/prescriptive.ts";
import { isFreeForm } from "../profile_shape.ts";
import type { Rule } from "../rule.ts";
import { sentencesOf } from "../sentences.ts";

export const prescriptive: Rule = {
  id: "prescriptive/command",
  severity: "error",
  summary: "A profile describes and does not command",
  roles: ["profile"],
  *check(subject) {
    if (isFreeForm(subject)) return;
    for (const { text, offset } of subject.derive(sentencesOf)) {
      if (!LEADING.test(text) && !OBLIGATION.test(text)) continue;
      yield { offset, message: "prescriptive text: rules belong in CLAUDE.md or AGENTS.md" };
    }
  },
};
