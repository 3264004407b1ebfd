import { type Deadline, NO_DEADLINE } from "../base/deadline.ts";
import { SoulError } from "../base/errors.ts";
import { entryExists } from "../base/files.ts";
import { suggest } from "../base/suggest.ts";
import { PRESCRIPTIVE_RULES } from "../identity/prescriptive/rules.ts";
import { PROFILE_RULES } from "../identity/profile/rules.ts";
import { SURFACE_RULES } from "../identity/profile/surface_rules.ts";
import { IDENTITY_RULES } from "../identity/rules.ts";
import { DEFAULT_ORIGIN } from "../project/location.ts";
import type { Project } from "../project/project.ts";
import { OWN_SETTINGS } from "../project/root.ts";
import { personalData } from "../rules/builtin/personal_data.ts";
import { SAFETY_RULES } from "../rules/builtin/safety.ts";
import { STRUCTURE_RULES } from "../rules/builtin/structure.ts";
import type { ActiveRule } from "../rules/engine.ts";
import { type Rule, selectorsOf } from "../rules/rule.ts";
import { NOTE_RULES } from "../store/rules.ts";
import { DOCTOR_RULES } from "./doctor_rules.ts";
import { SETUP_RULES } from "./setup_rules.ts";

export const BUILT_IN_RULES: readonly Rule[] = [
  ...PROFILE_RULES,
  ...STRUCTURE_RULES,
  ...PRESCRIPTIVE_RULES,
  ...SAFETY_RULES,
  personalData,
  ...SURFACE_RULES,
  ...NOTE_RULES,
  ...IDENTITY_RULES,
  ...DOCTOR_RULES,
  ...SETUP_RULES,
];

export interface RuleOptions {
  /** A library user's own rules. */
  readonly extra?: readonly Rule[];
  /** After this deadline, matching one of the project's patterns throws. */
  readonly deadline?: Deadline;
}

/**
 * Every rule that applies in a project, at its level. Throws a settings error for a pattern that cannot be used, an id
 * that is taken, and a level that names no rule.
 */
export async function loadRules(
  project: Project,
  { extra = [], deadline = NO_DEADLINE }: RuleOptions = {},
): Promise<ActiveRule[]> {
  const files = project.rules.files.filter(({ origin, path }) => origin !== DEFAULT_ORIGIN || entryExists(path));
  const fromFiles = files.length === 0
    ? []
    : await (await import("../rules/patterns/files.ts")).loadRuleFiles(files, BUILT_IN_RULES, deadline);
  const rules = [...BUILT_IN_RULES, ...fromFiles, ...extra];
  const taken = extra.find((rule) => rules.some((other) => other.id === rule.id && other !== rule));
  if (taken) throw new SoulError("settings", `the rule id "${taken.id}" is taken: choose another`);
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
  return rules.map((rule) => ({
    rule,
    level: selectorsOf(rule.id).map((selector) => levelOf.get(selector)).find(Boolean) ?? rule.severity,
  }));
}

/** For a hook. If the project's rules cannot be used, the built-in ones apply at their own levels. */
export async function loadRulesOrBuiltIn(
  project: Project,
  deadline: Deadline,
): Promise<{ readonly rules: ActiveRule[]; readonly fault?: SoulError }> {
  try {
    return { rules: await loadRules(project, { deadline }) };
  } catch (fault) {
    if (!(fault instanceof SoulError)) throw fault;
    return { rules: BUILT_IN_RULES.map((rule) => ({ rule, level: rule.severity })), fault };
  }
}
