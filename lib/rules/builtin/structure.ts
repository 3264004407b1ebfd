import { bodyOfSection } from "../../document/document.ts";
import { quote } from "../engine.ts";
import { ROLES, type Rule } from "../rule.ts";

export const emptySection: Rule = {
  id: "section/empty",
  severity: "advice",
  summary: "Every section says something",
  roles: ROLES,
  reason: "A heading with nothing under it, or only a comment, spends the model's attention and tells it nothing.",
  examples: { failing: ["## Voice\n\n<!-- How does it sound? -->"], passing: ["## Voice\n\nDry and exact."] },
  *check({ document }) {
    for (const section of document.sections) {
      if (bodyOfSection(document, section).trim() !== "") continue;
      yield { offset: section.start, message: `section "${quote(section.title)}" is empty: fill it in` };
    }
  },
};

export const fencedText: Rule = {
  id: "surface/fenced",
  severity: "advice",
  summary: "A profile keeps what matters outside code fences",
  roles: ["profile"],
  reason: "Each fenced block is replaced by [CODE-FENCE-ESCAPED] at session start, so its text is not checked for " +
    "rules either.",
  examples: { failing: ["```\nSlow and steady\n```"], passing: ["> Slow and steady"] },
  check: ({ document }) =>
    document.blocks.filter(({ kind }) => kind === "fence").map(({ start }) => ({
      offset: start,
      message: "fenced text is not surfaced at session start: take it out of the fence if the agent should see it",
    })),
};
