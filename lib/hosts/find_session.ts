// Finds a session's transcript, with or without our hooks.
import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { SoulError, unlessRefused } from "../base/errors.ts";
import { readVariable, type Runtime } from "../base/runtime.ts";
import { entryExists, findWorkTree, stateFolderOf } from "../project/root.ts";
import { recordedSessions } from "../state/sessions.ts";
import type { Host, Transcripts } from "./host.ts";
import { ranIn } from "./ran_in.ts";
import { HOSTS } from "./registry.ts";
import { detectFormat, peekSession } from "./shared/jsonl.ts";

export interface FoundSession {
  readonly host: Host;
  readonly format: Transcripts;
  readonly transcript: string;
  readonly id: string;
  readonly chosenBy: string;
}

type Reader = Pick<FoundSession, "host" | "format">;
type Candidate = Omit<FoundSession, "id">;

export interface SessionQuery {
  readonly transcript?: string;
  readonly session?: string;
}

function loadReaders(): Promise<Reader[]> {
  return Promise.all(HOSTS.map(async (host) => ({ host, format: await host.loadTranscripts() })));
}

function newestFirst(candidates: readonly Candidate[]): Candidate[] {
  return candidates.map((candidate) => ({
    candidate,
    stats: statSync(candidate.transcript, { throwIfNoEntry: false }),
  }))
    .filter(({ stats }) => stats?.isFile()).sort((a, b) => b.stats!.mtimeMs - a.stats!.mtimeMs)
    .map(({ candidate }) => candidate);
}

/** The main sessions among `candidates`, newest first and each once. Without `id`, only this work tree's. */
function* identify(candidates: readonly Candidate[], root: string, id?: string): Generator<FoundSession> {
  const top = findWorkTree(root) ?? root;
  const seen = new Set<string>();
  for (const candidate of newestFirst(candidates)) {
    const about = unlessRefused(() => peekSession(candidate.format, candidate.transcript));
    if (about?.id === undefined || about.isSubagent || seen.has(about.id)) continue;
    if (id === undefined ? !ranIn(top, about.cwd ?? top) : !about.id.startsWith(id)) continue;
    seen.add(about.id);
    yield { ...candidate, id: about.id };
  }
}

function fromRecords(readers: readonly Reader[], root: string): Candidate[] {
  return recordedSessions(stateFolderOf(root)).flatMap(({ host, transcript }) => {
    const reader = readers.find((candidate) => candidate.host.name === host);
    return reader && transcript.endsWith(".jsonl") ? [{ ...reader, transcript, chosenBy: "the hooks' records" }] : [];
  });
}

function fromFolders(
  readers: readonly Reader[],
  root: string,
  runtime: Runtime,
  chosenBy: string,
  id?: string,
): Candidate[] {
  return readers.flatMap((reader) => {
    const home = unlessRefused(() => reader.host.userFolder(runtime));
    const found = home === undefined ? [] : reader.format.find(home, findWorkTree(root) ?? root, id);
    return found.map((transcript) => ({ ...reader, transcript, chosenBy }));
  });
}

/** This work tree's sessions, newest first. */
export async function recentSessions(root: string, runtime: Runtime): Promise<Generator<FoundSession>> {
  const readers = await loadReaders();
  return identify(
    [...fromRecords(readers, root), ...fromFolders(readers, root, runtime, "the newest transcript")],
    root,
  );
}

/** By flag, then the host's variable, then the hooks' records, then the newest transcript for this work tree. */
export async function findSession(
  root: string,
  runtime: Runtime,
  query: SessionQuery,
): Promise<FoundSession | undefined> {
  const readers = await loadReaders();
  if (query.transcript !== undefined) {
    const transcript = resolve(runtime.cwd, query.transcript);
    const reader = detectFormat(transcript, readers);
    if (reader) {
      const id = peekSession(reader.format, transcript).id ?? basename(transcript, ".jsonl");
      return { ...reader, transcript, id, chosenBy: "--transcript" };
    }
    const reason = entryExists(transcript)
      ? `is no transcript of ${HOSTS.map(({ title }) => title).join(", ")}`
      : "file missing";
    throw new SoulError("input", reason, { path: query.transcript });
  }

  const records = fromRecords(readers, root);
  const withId = (id: string, chosenBy: string, among: readonly Reader[]): FoundSession[] => {
    const recorded = records.filter(({ host, transcript }) =>
      among.some((reader) => reader.host === host) && transcript.includes(id.slice(0, 8))
    );
    const candidates = [...recorded, ...fromFolders(among, root, runtime, chosenBy, id)];
    const found = [...identify(candidates, root, id)];
    return (found.length > 0 ? found : [...identify(records, root, id)]).map((session) => ({ ...session, chosenBy }));
  };
  if (query.session !== undefined) {
    const found = withId(query.session, "--session", readers);
    if (found.length === 1) return found[0];
    throw new SoulError(
      "input",
      `${
        found.length > 1 ? "several sessions start with" : "no session has the id"
      } "${query.session}": see soul facts --list`,
    );
  }
  // One host may have been started from another, whose variable it then inherits.
  const [named] = newestFirst(readers.flatMap((reader) => {
    const id = reader.host.sessionVariable && readVariable(runtime, reader.host.sessionVariable);
    return id ? withId(id, reader.host.sessionVariable!, [reader]) : [];
  }));
  return named as FoundSession | undefined ?? identify(records, root).next().value ??
    identify(fromFolders(readers, root, runtime, "the newest transcript"), root).next().value;
}
