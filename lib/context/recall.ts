// What the model is told after a tool call: the documents that name the file or quote the error that it has just met.
import { join, resolve } from "node:path";
import { type Deadline, HOOK_BUDGET_MS, startDeadline } from "../base/deadline.ts";
import { followLinksIfAble, isInside, showPath } from "../base/paths.ts";
import type { Runtime } from "../base/runtime.ts";
import type { ShellReading } from "../facts/checks/reads.ts";
import type { FinishedCommand, Host, ToolEvent } from "../hosts/host.ts";
import { claimRecalled, readRecalled, type Recalled } from "../state/recalled.ts";
import { keysOfFile, keysOfWords, namesFile, quotesOutput } from "../store/recall/cues.ts";
import type { Match } from "../store/recall/describe.ts";
import { MAX_RECALLED_PER_CONTEXT } from "../store/recall/limits.ts";
import { openRecallIndex, type RecallIndex } from "../store/recall/open.ts";
import type { CueRow } from "../store/recall/table.ts";
import type { Store } from "../store/store.ts";
import { readContext, sessionKeyOf } from "./delivery.ts";

const MAY_SHOW_FILE = /\b(?:cat|head|tail|sed|nl|bat|less|more|tac|type|get-content)\s/i;
const MAY_CHANGE_WORK_TREE =
  /\bgit\b.{0,80}\b(?:checkout|switch|pull|merge|rebase|reset|restore|stash|cherry-pick|revert)\b/;
// An error stands near the start or the end of a long output.
const EDGE_CHARS = 16 * 1024;

const placesOf = (
  { folder, included = [] }: Store,
): string[] => [folder, ...included.map((name) => join(folder, name))];
const isInStore = (store: Store, path: string): boolean => placesOf(store).some((place) => isInside(place, path));
const matchesIn = (rows: readonly CueRow[]): Match[] =>
  rows.flatMap(({ cue, names }) => names.map((name) => ({ name, cue })));

async function readCommand(line: string): Promise<ShellReading> {
  return (await import("../facts/checks/reads.ts")).readShellCommand(line);
}

async function matchOutput(index: RecallIndex, { line, output, hasFailed }: FinishedCommand): Promise<Match[]> {
  // A pipe hides the status of all its commands but the last.
  if (hasFailed === false && !line.includes("|")) return [];
  const edges = output.length > 2 * EDGE_CHARS
    ? `${output.slice(0, EDGE_CHARS)}\n${output.slice(-EDGE_CHARS)}`
    : output;
  const text = edges.includes("\x1b") ? (await import("../facts/checks/summaries.ts")).withoutColour(edges) : edges;
  const rows = index.search(keysOfWords(text))
    .filter(({ cue }) => cue.kind === "quote" && quotesOutput(cue, { command: line, text }));
  return rows.length === 0 || (await readCommand(line)).isPlainRead ? [] : matchesIn(rows);
}

function matchFile({ store, search }: RecallIndex, path: string): Match[] {
  if (!isInside(store.root, path) || isInStore(store, path)) return [];
  const file = showPath(store.root, path);
  const rows = search(keysOfFile(file)).filter(({ cue }) => cue.kind !== "quote" && namesFile(cue, store.root, file));
  return matchesIn(rows);
}

async function findMatches(root: string, runtime: Runtime, event: ToolEvent): Promise<[Store, Match[]] | undefined> {
  const { command, sessionId } = event;
  const line = command?.line ?? "";
  const toPath = (file: string): string => followLinksIfAble(resolve(runtime.cwd, command?.folder ?? ".", file));
  const touched = event.files.map(toPath);
  const index = await openRecallIndex(
    root,
    runtime,
    sessionId,
    (store) =>
      touched.some((path) => isInStore(store, path)) || MAY_CHANGE_WORK_TREE.test(line) ||
      placesOf(store).some((place) => line.includes(showPath(root, place))),
  );
  if (!index) return undefined;
  const shown = MAY_SHOW_FILE.test(line) ? (await readCommand(line)).files.map(toPath) : [];
  const byError = command ? await matchOutput(index, command) : [];
  return [index.store, [...byError, ...[...touched, ...shown].flatMap((path) => matchFile(index, path))]];
}

/** A host that fires no event when it drops context starts a new one wherever its transcript shows that it did. */
async function nameContext(event: ToolEvent, started: string, last?: Recalled): Promise<string> {
  if (!last?.context.startsWith(started)) return started;
  const wasRebuilt = (await event.loadConversation?.())?.wasRebuilt(event.transcript ?? "", last.size);
  return wasRebuilt ? `${started} ${last.size}` : last.context;
}

/** Undefined if there is nothing to say. */
export async function composeRecall(
  root: string,
  runtime: Runtime,
  host: Host,
  event: ToolEvent,
): Promise<string | undefined> {
  const deadline: Deadline = startDeadline(HOOK_BUDGET_MS);
  const [store, matches = []] = await findMatches(root, runtime, event) ?? [];
  if (!store || matches.length === 0) return undefined;

  const session = sessionKeyOf(root, host, event);
  const { id, inFull } = readContext(session);
  const earlier = readRecalled(session);
  const context = await nameContext(event, id, earlier.at(-1));
  const givenIn = (records: readonly Recalled[]): string[] =>
    records.filter((record) => record.context === context).flatMap(({ names }) => names);
  const given = new Set(givenIn(earlier));
  const fresh = matches.filter(({ name }) => !given.has(name) && !inFull.includes(name));
  if (fresh.length === 0 || given.size >= MAX_RECALLED_PER_CONTEXT) return undefined;

  const { describeReminders, readReminders } = await import("../store/recall/describe.ts");
  const reminders = readReminders(store, fresh, MAX_RECALLED_PER_CONTEXT - given.size, deadline);
  if (reminders.length === 0) return undefined;
  const names = reminders.map(({ name }) => name);
  const taken = givenIn(claimRecalled(session, { context, names, size: event.measureTranscript() }));
  const own = reminders.filter(({ name }) => !taken.includes(name));
  return own.length === 0 ? undefined : describeReminders(own);
}
