import type { Deadline } from "../../base/deadline.ts";
import { asSettingsError, SoulError } from "../../base/errors.ts";
import type { Problem } from "../../base/finding.ts";
import { parseOrThrow } from "../../base/schema.ts";
import { parseYaml } from "../../base/yaml.ts";
import { type Rule, RULES_BELONG_ELSEWHERE, type Subject } from "../rule.ts";
import { linesOf } from "../subject.ts";
import { visibleText } from "../visible.ts";
import type { RuleFile } from "./files.ts";
import { compilePattern, type Pattern, type Searchable } from "./matcher.ts";
import { packSchema } from "./pack_schema.ts";

const PLAIN_RULE_ID = "prescriptive/pattern";

/** What a pattern runs over: the text before the first section, then each title and each section's text. */
function piecesOf(subject: Subject): (Searchable & { readonly start: number })[] {
  const { text, sections } = subject.derive(visibleText);
  const titled = sections.flatMap(({ title, start, bodyStart, end }) => [
    { start: start + Math.max(0, text.slice(start, bodyStart).indexOf(title)), plain: title },
    { start: bodyStart + 1, plain: text.slice(bodyStart + 1, end) },
  ]);
  const opening = Math.max(0, text.search(/[^\n]/));
  return [{ start: opening, plain: text.slice(opening, sections[0]?.start) }, ...titled];
}

function* findAll(
  subject: Subject,
  patterns: readonly Pattern[],
  describe: (pattern: Pattern) => string,
): Generator<Problem> {
  const flaggedLines = new Set<number>();
  for (const pattern of patterns) {
    for (const piece of subject.derive(piecesOf)) {
      for (const index of pattern.find(piece)) {
        const offset = subject.derive(visibleText).sourceOffset(piece.start + index);
        const line = subject.derive(linesOf).lineAt(offset);
        if (!flaggedLines.has(line)) yield { offset, message: describe(pattern) };
        flaggedLines.add(line);
      }
    }
  }
}

function compilePlainFiles(files: readonly RuleFile[], deadline: Deadline): Rule {
  const patterns = files.flatMap(({ path, text }) =>
    text.split("\n").flatMap((written, index) =>
      /^\s*(?:#|$)/.test(written) ? [] : [compilePattern(written, { path, line: index + 1 }, deadline)]
    )
  );
  return {
    id: PLAIN_RULE_ID,
    kind: "prescriptive",
    definedIn: files[0].path,
    severity: "error",
    summary: `Nothing matches a pattern in ${files.map(({ path }) => path).join(", ")}`,
    roles: ["profile"],
    check: (subject) =>
      findAll(subject, patterns, ({ place }) => `this matches ${place.path}:${place.line}: ${RULES_BELONG_ELSEWHERE}`),
  };
}

function compilePack({ path, text }: RuleFile, taken: Set<string>, deadline: Deadline): Rule[] {
  const yaml = asSettingsError(() => parseYaml(text, { path }));
  return parseOrThrow(packSchema, yaml, "settings", path).rules.map(({ pattern, message, ...rule }, index) => {
    const placeOf = (key: string) => ({ path, line: yaml.lineOf(["rules", index, key]) });
    if (taken.has(rule.id)) throw new SoulError("settings", `another rule has the id "${rule.id}"`, placeOf("id"));
    taken.add(rule.id);
    // In YAML's double quotes \b is a backspace, which would quietly match nothing.
    if (/[\0-\x08]/.test(pattern)) {
      throw new SoulError(
        "settings",
        "this pattern holds a control character: put it in single quotes",
        placeOf("pattern"),
      );
    }
    const compiled = [compilePattern(pattern.replace(/\n$/, ""), placeOf("pattern"), deadline)];
    return {
      ...rule,
      definedIn: path,
      summary: message,
      reason: `Defined in ${path}:${placeOf("id").line}, by the pattern ${pattern}`,
      check: (subject) => findAll(subject, compiled, () => message),
    };
  });
}

/** All plain files together make one rule; a pack makes one for each entry. */
export function compileRuleFiles(files: readonly RuleFile[], builtIn: readonly Rule[], deadline: Deadline): Rule[] {
  const isPack = ({ path }: RuleFile): boolean => /\.ya?ml$/i.test(path);
  const plain = files.filter((file) => !isPack(file));
  const taken = new Set([PLAIN_RULE_ID, ...builtIn.map(({ id }) => id)]);
  return [
    ...plain.length > 0 ? [compilePlainFiles(plain, deadline)] : [],
    ...files.filter(isPack).flatMap((file) => compilePack(file, taken, deadline)),
  ];
}
