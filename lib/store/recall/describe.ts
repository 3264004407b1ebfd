// Reads the documents that the index proposed, and words what the model is told of those that still match.
import type { Deadline } from "../../base/deadline.ts";
import { abbreviate, printable } from "../../base/printable.ts";
import { localTime } from "../../base/time.ts";
import { shareOut } from "../../markdown/fit.ts";
import { cleanLine, sanitise } from "../../sanitise/sanitise.ts";
import { safePath, wrap } from "../../sanitise/wrapper.ts";
import { readCard } from "../catalogue.ts";
import { tryOpening } from "../note.ts";
import { OPENING_BYTES } from "../standing.ts";
import { pathFromRoot, type Store } from "../store.ts";
import { findCues } from "./build.ts";
import type { Cue } from "./cues.ts";
import { MAX_RECALL_CHARS, MAX_RECALLED_PER_CALL } from "./limits.ts";
import { type Excerpt, findSentence, fitSentence } from "./sentence.ts";

export interface Match {
  readonly name: string;
  readonly cue: Cue;
}

export interface Reminder {
  readonly name: string;
  /** Its title, path and date. */
  readonly heading: string;
  readonly sentence: Excerpt;
}

const LEAD = "From this project's memory, on the file or the error that you just met:";
const MAX_TITLE_CHARS = 60;
// A document waits for a later call rather than get less room for its sentence.
const MIN_SENTENCE_CHARS = 140;
const MAX_SENTENCE_CHARS = 400;

/** Undefined if the document now says that it is retired, or has lost the cue. */
function readReminder(store: Store, { name, cue }: Match): Reminder | undefined {
  const note = tryOpening(store, name, OPENING_BYTES);
  if (!note) return undefined;
  const { title, description, dateMs, standing } = readCard(note);
  const found = findCues(store, note).find(({ kind, text }) => kind === cue.kind && text === cue.text);
  if (!found || standing === "retired") return undefined;
  const place = [safePath(pathFromRoot(store, name)), ...dateMs ? [localTime(dateMs).slice(0, 10)] : []].join(", ");
  return {
    name,
    heading: printable(`- ${abbreviate(cleanLine(title), MAX_TITLE_CHARS)} (${place}): `),
    sentence: found.offset === undefined && description
      ? { text: cleanLine(description), cueAt: 0 }
      : findSentence(note.document, found.offset, cue.text),
  };
}

const frame = (body: string): string => `${LEAD}\n${wrap("journal", body)}`;
const ROOM = MAX_RECALL_CHARS - frame("").length;

/** The first of `matches` that still hold, as many as one call has room for. */
export function readReminders(
  store: Store,
  matches: readonly Match[],
  maxCount: number,
  deadline: Deadline,
): Reminder[] {
  const reminders: Reminder[] = [];
  let room = ROOM;
  for (const match of matches) {
    if (reminders.length === Math.min(maxCount, MAX_RECALLED_PER_CALL) || deadline.hasPassed()) break;
    const reminder = reminders.some(({ name }) => name === match.name) ? undefined : readReminder(store, match);
    if (!reminder) continue;
    room -= reminder.heading.length + Math.min(reminder.sentence.text.length, MIN_SENTENCE_CHARS) + 1;
    if (room < 0) break;
    reminders.push(reminder);
  }
  return reminders;
}

export function describeReminders(reminders: readonly Reminder[]): string {
  const room = ROOM - reminders.reduce((sum, { heading }) => sum + heading.length + 1, 0);
  const shares = shareOut(
    room,
    reminders.map(({ sentence }) => ({ least: 0, most: Math.min(sentence.text.length, MAX_SENTENCE_CHARS) })),
  );
  const lines = reminders.map(({ heading, sentence }, index) => heading + fitSentence(sentence, shares[index]));
  // Once more as a whole, since two harmless pieces can meet to form a tag.
  return frame(abbreviate(sanitise(lines.join("\n"), { isNote: true, isJoined: true }).text, ROOM));
}
