import { SoulError } from "../project/errors.ts";
import type { Project } from "../project/project.ts";
import { OWN_SETTINGS } from "../project/root.ts";
import { suggest } from "../project/suggest.ts";
import { prescriptive } from "../rules/builtin/prescriptive.ts";
import * as profile from "../rules/builtin/profile.ts";
import { hiddenText, invalidBytes, secret, strayCharacter } from "../rules/builtin/safety.ts";
import * as structure from "../rules/builtin/structure.ts";
import type { ActiveRule } from "../rules/engine.ts";
import { type Rule, selectorsOf } from "../rules/rule.ts";

export const BUILT_IN_RULES: readonly Rule[] = [
  ...Object.values(profile),
  ...Object.values(structure),
  prescriptive,
  ...[secret, hiddenText, strayCharacter, invalidBytes],
];

/** Every rule that applies in a project, at its level. Throws a settings error for a level that names no rule. */
export function loadRules(project: Project, extra: readonly Rule[] = []): Promise<ActiveRule[]> {
  const rules = [...BUILT_IN_RULES, ...extra];
  const { levels } = project.rules;
  for (const { selector, line } of levels) {
    if (rules.some(({ id }) => selectorsOf(id).includes(selector))) continue;
    const hint = suggest(selector, rules.map(({ id }) => id));
    throw new SoulError("settings", `rules.levels names no rule "${selector}": ${hint}`, {
      path: OWN_SETTINGS,
      line: line(),
    });
  }
  const levelOf = new Map(levels.map(({ selector, level }) => [selector, level]));
  return Promise.resolve(rules.map((rule) => ({
    rule,
    level: selectorsOf(rule.id).map((selector) => levelOf.get(selector)).find(Boolean) ?? rule.severity,
  })));
}
