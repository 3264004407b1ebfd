// Numbering, and decisions that are superseded without saying so.
import { showNote, type Store } from "../store/store.ts";
import type { StoreProblem, Survey, SurveyedNote } from "./survey.ts";

function* checkSeries(
  store: Store,
  series: readonly SurveyedNote[],
  taken: ReadonlySet<number>,
): Generator<StoreProblem> {
  // Of two with one number, the later is the one to renumber.
  const sorted = series.toSorted((a, b) => a.number!.number - b.number!.number || (a.dateMs ?? 0) - (b.dateMs ?? 0));
  for (const [index, { name, number: own }] of sorted.entries()) {
    if (index === 0) continue;
    const [number, previous] = [own!.number, sorted[index - 1]];
    if (previous.number!.number === number) {
      const message = `${
        showNote(store, previous.name)
      } has the number ${number} too: give this one the next free number, as soul curate proposes`;
      yield { name, rule: "store/repeated-number", message, remedy: { kind: "renumber" } };
    }
    let missing = previous.number!.number + 1;
    while (missing < number && taken.has(missing)) missing++;
    if (missing >= number) continue;
    const range = missing === number - 1 ? `${missing} is` : `${missing} to ${number - 1} are`;
    yield {
      name,
      rule: "store/number-gap",
      message: `before this decision, ${range} missing: restore what was deleted, or renumber`,
    };
  }
}

export function* checkDecisions({ store, notes }: Survey): Generator<StoreProblem> {
  const numbered = [...notes.values()].filter(({ number }) => number);
  // Some teams number across folders, or move old decisions to an archive.
  const taken = new Set(numbered.map(({ number }) => number!.number));
  for (const series of Map.groupBy(numbered, ({ number }) => number!.series).values()) {
    yield* checkSeries(store, series, taken);
  }
  for (const { name, supersededBy: by, isUnmarked } of notes.values()) {
    if (!isUnmarked || by === undefined) continue;
    const message = `${
      showNote(store, by)
    } supersedes this, but it does not say so itself: mark it, as soul curate proposes`;
    yield { name, rule: "conflict/superseded", message, remedy: { kind: "supersede", by } };
  }
}
