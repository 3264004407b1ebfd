import { SoulError } from "../base/errors.ts";
import { plural, printable } from "../base/printable.ts";
import { suggest } from "../base/suggest.ts";
import { openProject } from "../project/project.ts";
import type { Level } from "../project/settings_schema.ts";
import type { ActiveRule } from "../rules/engine.ts";
import { runExamples } from "../rules/examples.ts";
import type { Rule } from "../rules/rule.ts";
import { loadRules } from "../validate/registry.ts";
import { defineOperation, required, word } from "./operation.ts";

function describe({ rule, level }: ActiveRule): Omit<Rule, "check"> & { readonly level: Level } {
  const { id, kind, severity, summary, roles, reason, examples } = rule;
  return { id, kind, level, severity, summary, roles, reason, examples };
}

export const rulesList = defineOperation({
  name: "rules list",
  summary: "List the rules that apply here, with their levels",
  example: "soul rules list",
  effect: "operator",
  input: {},
  run: async (_input, call) => ({ rules: (await loadRules(openProject(call))).map(describe) }),
  text({ rules }) {
    const width = Math.max(...rules.map(({ id }) => id.length)) + 2;
    return rules.map(({ id, level, summary }) => printable(id.padEnd(width) + level.padEnd(8) + summary)).join("\n");
  },
});

export const rulesExplain = defineOperation({
  name: "rules explain",
  summary: "Say what a rule checks and why, with examples",
  example: "soul rules explain prescriptive/command",
  effect: "operator",
  input: { id: required(word, "ID", "The rule, as a finding names it") },
  positionals: ["id"],
  async run({ id }, call) {
    const rules = await loadRules(openProject(call));
    const found = rules.find(({ rule }) => rule.id === id.toLowerCase());
    if (found) return describe(found);
    throw new SoulError("usage", `unknown rule "${id}": ${suggest(id, rules.map(({ rule }) => rule.id))}`);
  },
  text({ id, level, summary, roles, reason, examples }) {
    const show = (label: string, texts: readonly string[] = []): string[] =>
      texts.flatMap((text) => ["", label, ...text.trimEnd().split("\n").map((line) => `  ${line}`)]);
    return [
      `${id}: ${summary}`,
      `Level: ${level}. Applies to: ${roles.join(", ") || "the project's set-up"}.`,
      ...reason ? ["", reason] : [],
      ...show("Flags:", examples?.failing),
      ...show("Accepts:", examples?.passing),
      "",
      `${
        roles.length > 0 ? `To silence it on one line, put <!-- soul-ignore ${id} --> above that line. ` : ""
      }To change the level, set rules.levels.`,
    ].map(printable).join("\n");
  },
});

export const rulesTest = defineOperation({
  name: "rules test",
  summary: "Run the passing and failing examples of the project's rule packs",
  example: "soul rules test",
  effect: "operator",
  input: {},
  async run(_input, call) {
    const rules = (await loadRules(openProject(call))).map(({ rule }) => rule);
    const own = rules.filter((rule) => rule.definedIn !== undefined);
    const results = own.flatMap(runExamples);
    const untested = own.map(({ id }) => id).filter((id) => !results.some(({ rule }) => rule === id));
    return { ok: results.every(({ ok }) => ok), results, untested };
  },
  text({ results, untested }) {
    const wrong = results.filter(({ ok }) => !ok);
    return [
      ...wrong.map(({ rule, example, expected }) =>
        `${rule} ${expected === "failing" ? "does not flag its failing" : "flags its passing"} example: ${example}`
      ),
      ...untested.map((id) => `${id} has no examples`),
      `${plural(results.length - wrong.length, "example")} passed, ${wrong.length} failed.`,
    ].map(printable).join("\n");
  },
  failed: ({ ok }) => !ok,
});
