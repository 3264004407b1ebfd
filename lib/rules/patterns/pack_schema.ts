import * as v from "valibot";
import { choice, list, mapping, oneLine } from "../../base/schema.ts";
import { ROLES } from "../rule.ts";

const text = v.string(({ received }) => `must be text, not ${received}; put it in quotes`);
const examples = v.nullish(list(text), []);

export const packSchema = mapping({
  rules: list(mapping({
    id: v.pipe(
      oneLine(64),
      v.regex(/^[a-z\d-]+(?:\/[a-z\d-]+)?$/, "must be lower-case words and hyphens, such as team/no-hype"),
    ),
    message: v.pipe(oneLine(512), v.description("What a finding says")),
    severity: v.optional(choice(["error", "advice"]), "error"),
    kind: v.optional(v.pipe(
      choice(["safety", "prescriptive"]),
      v.description(
        "safety also guards edits of the profile, identity and guardrails; prescriptive is named in the audit log",
      ),
    )),
    pattern: v.pipe(text, v.description("What must not appear, in Python's syntax. Case is ignored")),
    roles: v.optional(v.pipe(list(choice(ROLES)), v.minLength(1, "is empty, so the rule would never run")), [
      "profile",
    ]),
    examples: v.optional(mapping({ passing: examples, failing: examples })),
  })),
});
