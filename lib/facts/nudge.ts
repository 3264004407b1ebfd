// The reminder to journal. It carries facts, and never a draft.
import { renderWithin } from "../base/cap.ts";
import { sanitise } from "../sanitise/sanitise.ts";
import { wrap } from "../sanitise/wrapper.ts";
import type { Facts } from "./facts.ts";
import { describeFacts } from "./summary.ts";

const FACTS_CAP = { size: 2000, unit: "bytes" } as const;
const MAX_LIST_LINES = 12;

const ASK = "This session changed files and has written nothing to the project's memory. If it holds something that " +
  "the next session will need (a decision and its reason, a dead end, what is left to do), record it in your own words:\n" +
  "soul journal --title 'Short title' 'What you want kept'\n" +
  "Name the files and quote the error lines in backticks: that brings it back when a later session meets them. " +
  "Writing nothing is a fine answer for trivia, or for anything that the repository already shows.";
const KEEP_ANSWER = "Either way, end with your original answer to the user, unchanged: a script may be reading it.";

/** Lists are shortened until the whole text fits in 2 KB. */
export function composeNudge(facts: Facts, mayBeHeadless: boolean): string {
  return renderWithin(FACTS_CAP, MAX_LIST_LINES, (maxItems) => {
    const { text } = sanitise(describeFacts(facts, maxItems).join("\n"));
    const data = `${wrap("facts", text)}\nsoul facts has all of them.`;
    return { text: [ASK, data, ...mayBeHeadless ? [KEEP_ANSWER] : []].join("\n\n") };
  }).text;
}
