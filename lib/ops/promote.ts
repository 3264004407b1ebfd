import { isError } from "../base/finding.ts";
import { printable } from "../base/printable.ts";
import { findOrigin } from "../curate/promote/origin.ts";
import { planPromotion } from "../curate/promote/plan.ts";
import { openTeamStore } from "../curate/promote/team.ts";
import { surveyStore } from "../doctor/survey.ts";
import { readHead } from "../git/head.ts";
import { formatFindings } from "../report/text.ts";
import { readPromotions, recordPromotion } from "../state/promotions.ts";
import { pathFromRoot } from "../store/store.ts";
import { askAndApply, openSettled, requireTerminal } from "./approval.ts";
import { defineOperation, required, toggle, word } from "./operation.ts";
import { openGate } from "./words.ts";

export const promote = defineOperation({
  name: "promote",
  summary: "Copy a document to the team's store, if the person at the terminal approves",
  example: "soul promote decisions/0001-use-sqlite.md",
  effect: "operator",
  input: {
    path: required(word, "PATH", "The document, inside the store"),
    keep_both: toggle("Copy it even though the team's store has a near-duplicate"),
  },
  positionals: ["path"],
  async run({ path, keep_both }, call) {
    // Before anything outside the root is read.
    const terminal = await requireTerminal(call, "promote");
    const { project, store: own } = await openSettled(call);
    const target = openTeamStore(project, call);
    const records = readPromotions(own.root);
    const origin = findOrigin(
      own,
      call,
      (original, copy) => records[original]?.copy === pathFromRoot(target, copy),
    );
    const stamp = { origin, commit: readHead(project.root, call).commit };
    const { name, source, copy, changes, brokenLinks } = planPromotion(
      surveyStore(project, own, call.nowMs()),
      target,
      path,
      stamp,
      call,
    );
    const gate = await openGate(project, call, { isShared: true, keepBoth: keep_both });
    // The original first, so that a finding names a line that can be mended.
    const findings = gate.checkText(pathFromRoot(own, name), "note", "", source).filter(isError);
    if (findings.length > 0) {
      return { path: pathFromRoot(target, copy), outcome: "refused" as const, findings, broken_links: brokenLinks };
    }
    const approval = changes.length === 0 ? { outcome: "unchanged" as const, findings: [] } : await askAndApply(call, {
      terminal,
      own,
      target,
      changes,
      gate,
      title: printable(`Promote ${pathFromRoot(own, name)}`),
      notes: brokenLinks.map((link) => printable(`The link to ${link} will break: what it names has no copy there.`)),
      question: printable(`Write this outside the project, in ${target.shown}?`),
    });
    const isCurrent = approval.outcome === "applied" || approval.outcome === "unchanged";
    if (isCurrent) recordPromotion(own.root, name, source, pathFromRoot(target, copy));
    return { path: pathFromRoot(target, copy), ...approval, broken_links: brokenLinks };
  },
  text({ path, outcome, findings }, _input, paint) {
    const results = {
      applied: `Wrote ${path}. Commit and push it there yourself.`,
      unchanged: `${path} is up to date.`,
    };
    return [
      ...formatFindings(findings, paint),
      printable(results[outcome as keyof typeof results] ?? "Nothing was changed."),
    ].join("\n");
  },
  failed: ({ outcome }) => outcome === "declined" || outcome === "refused",
});
