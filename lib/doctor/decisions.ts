// Numbering, and decisions that are superseded without saying so.
import { join, posix } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";
import type { Runtime } from "../base/runtime.ts";
import { readRemovedPaths } from "../git/dates.ts";
import type { History } from "../git/history.ts";
import { listTracked } from "../git/paths.ts";
import { openRepository } from "../git/repository.ts";
import { MARKDOWN } from "../project/include.ts";
import { readFolder } from "../store/listing.ts";
import { findNumbers, type SeriesNumber } from "../store/names.ts";
import { nameOfPath, pathFromRoot, type Store } from "../store/store.ts";
import type { StoreProblem, Survey, SurveyedNote } from "./survey.ts";

type GapTest = (before: SurveyedNote, after: SurveyedNote) => boolean;

/**
 * Returns a test of whether git saw two decisions arrive one after the other, and never had a number between them.
 * Teams skip numbers all the time, for a pull request that is still open or was closed, and then nothing is lost.
 */
function createNeverUsedTest(store: Store, runtime: Runtime, history: () => History): GapTest {
  let everUsed: Map<string, SeriesNumber[]> | undefined;
  function readEverUsed(): Map<string, SeriesNumber[]> {
    const { root } = store;
    // A file whose deletion is not committed yet is still tracked.
    const tracked = ignoreInputErrors(() => listTracked(openRepository(root, runtime)!, root, ["."])) ?? [];
    const paths = new Set([...tracked, ...readRemovedPaths(root, runtime, "HEAD")]);
    const names = [...paths].filter((path) => MARKDOWN.test(path)).map((path) => nameOfPath(store, join(root, path)));
    return Map.groupBy(findNumbers(names).values(), ({ series }) => series);
  }
  return (before, after) => {
    const [first, second] = [before, after].map(({ name }) => history().birthOf(pathFromRoot(store, name)));
    if (first === undefined || second === undefined || first === second) return false;
    const used = (everUsed ??= readEverUsed()).get(after.number!.series) ?? [];
    return !used.some(({ number }) => number > before.number!.number && number < after.number!.number);
  };
}

function* checkSeries(
  store: Store,
  series: readonly SurveyedNote[],
  taken: ReadonlySet<number>,
  isNeverUsed: GapTest,
): Generator<StoreProblem> {
  // Of two decisions with one number, the later is the one to renumber.
  const sorted = series.toSorted((a, b) => a.number!.number - b.number!.number || (a.dateMs ?? 0) - (b.dateMs ?? 0));
  for (const [index, decision] of sorted.entries()) {
    if (index === 0) continue;
    const [{ name }, { number }, previous] = [decision, decision.number!, sorted[index - 1]];
    if (previous.number!.number === number) {
      const other = pathFromRoot(store, previous.name);
      const message =
        `${other} has the number ${number} too: give this one the next free number, as soul curate proposes`;
      yield { name, rule: "store/repeated-number", message, remedy: { kind: "renumber" } };
    }
    let missing = previous.number!.number + 1;
    while (missing < number && taken.has(missing)) missing++;
    if (missing >= number || isNeverUsed(previous, decision)) continue;
    const range = missing === number - 1 ? `${missing} is` : `${missing} to ${number - 1} are`;
    const message = `before this decision, ${range} missing: restore what was deleted, or renumber`;
    yield { name, rule: "store/number-gap", message };
  }
}

export function* checkDecisions(
  { store, notes }: Survey,
  runtime: Runtime,
  history: () => History,
): Generator<StoreProblem> {
  const numbered = [...notes.values()].filter(({ number }) => number);
  // Some teams number across folders, move old decisions to an archive, or write a few in another format.
  const files = [...new Set(numbered.map(({ name }) => posix.dirname(name)))]
    .flatMap((folder) => readFolder(join(store.folder, folder)).map(({ name }) => posix.join(folder, name)));
  const taken = new Set([...findNumbers(files).values()].map(({ number }) => number));
  const isNeverUsed = createNeverUsedTest(store, runtime, history);
  for (const series of Map.groupBy(numbered, ({ number }) => number!.series).values()) {
    yield* checkSeries(store, series, taken, isNeverUsed);
  }
  for (const { name, supersededBy: by, isUnmarked } of notes.values()) {
    if (!isUnmarked || by === undefined) continue;
    const successor = pathFromRoot(store, by);
    const message = `${successor} supersedes this, but it does not say so itself: mark it, as soul curate proposes`;
    yield { name, rule: "conflict/superseded", message, remedy: { kind: "supersede", by } };
  }
}
