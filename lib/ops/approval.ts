// The human gate. It prevents accidents; it cannot stop a process that is able to edit the files itself.
import { SoulError } from "../base/errors.ts";
import { entryExists } from "../base/files.ts";
import { type Finding, isError } from "../base/finding.ts";
import { formatDiff } from "../curate/diff.ts";
import { openProject, type Project } from "../project/project.ts";
import { noColour } from "../report/style.ts";
import { formatFindings } from "../report/text.ts";
import { statePath } from "../state/names.ts";
import type { Change } from "../store/change.ts";
import { requireCheckedOut } from "../store/checkout.ts";
import type { Gate } from "../store/gate/gate.ts";
import { openStore, type Store } from "../store/store.ts";
import { applyApproved, refuseIfChanged } from "../write/approved.ts";
import { withStoreLock } from "../write/store.ts";
import type { Call } from "./operation.ts";
import type { Terminal } from "./terminal.ts";

export interface Approval {
  readonly outcome: "applied" | "declined" | "refused";
  readonly findings: readonly Finding[];
}

export interface Request {
  readonly terminal: Terminal;
  /** The project's own store, whose lock is taken. */
  readonly own: Store;
  readonly target: Store;
  readonly gate: Gate;
  readonly changes: readonly Change[];
  readonly title: string;
  readonly notes?: readonly string[];
  readonly question: string;
}

/** Taking the lock settles a change that a kill has left half applied. */
export async function openSettled(call: Call): Promise<{ project: Project; store: Store }> {
  const project = openProject(call);
  const store = openStore(project);
  if (entryExists(statePath(project.root, "approval"))) await withStoreLock(store, call, () => {});
  return { project, store };
}

export async function requireTerminal(call: Call, command: string): Promise<Terminal> {
  const terminal = await call.openTerminal?.();
  if (terminal) return terminal;
  throw new SoulError("input", `soul ${command} asks a person at a terminal, and there is none: nothing was changed`);
}

/** What is applied is exactly what was shown, or nothing. */
export async function askAndApply(
  call: Call,
  { terminal, own, target, gate, changes, title, notes = [], question }: Request,
): Promise<Approval> {
  requireCheckedOut(target, call, changes.map(({ name }) => name));
  refuseIfChanged(target, changes);
  const findings = gate.checkChanges(target, changes);
  if (findings.some(isError)) return { outcome: "refused", findings };
  terminal.show(title, [formatDiff(target, changes), ...formatFindings(findings, noColour), ...notes].join("\n"));
  if (!await terminal.confirm(question, false)) return { outcome: "declined", findings: [] };
  await withStoreLock(own, call, () => applyApproved(own.root, call, target, changes));
  return { outcome: "applied", findings: [] };
}
