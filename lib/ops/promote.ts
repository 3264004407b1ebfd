import { readHead } from "../project/head.ts";
import { printable } from "../project/printable.ts";
import { openProject } from "../project/project.ts";
import { formatFindings } from "../report/text.ts";
import { openGate } from "../store/gate.ts";
import { openTeamStore, planPromotion } from "../store/promote/plan.ts";
import { recordPromotion } from "../store/promote/records.ts";
import { openStore, showNote } from "../store/store.ts";
import { askAndApply, requireTerminal } from "./approval.ts";
import { defineOperation, required, toggle, word } from "./operation.ts";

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
    const project = openProject(call);
    const [own, target] = [openStore(project), openTeamStore(project, call)];
    const stamp = { nowMs: call.nowMs(), commit: readHead(project.root, call).commit };
    const { name, source, copy, changes, brokenLinks } = await planPromotion(own, target, path, stamp);
    const approval = changes.length === 0 ? { outcome: "unchanged" as const, findings: [] } : await askAndApply({
      terminal,
      own,
      target,
      changes,
      gate: await openGate(project, { isShared: true, keepBoth: keep_both }),
      title: printable(`Promote ${showNote(own, name)}`),
      notes: brokenLinks.map((link) => printable(`The link to ${link} will lead nowhere there.`)),
      question: printable(`Write this outside the project, in ${target.shown}?`),
    });
    const isCurrent = approval.outcome === "applied" || approval.outcome === "unchanged";
    if (isCurrent) await recordPromotion(own, name, source, showNote(target, copy));
    return { path: showNote(target, copy), ...approval, broken_links: brokenLinks };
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
