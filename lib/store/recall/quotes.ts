// Finds the distinctive lines of output that a document quotes, in code spans and fences.
import { matchesOf } from "../../base/matches.ts";
import { rangeAt } from "../../base/ranges.ts";
import type { Document } from "../../markdown/document.ts";
import { keysOfWords, type QuoteCue } from "./cues.ts";

const [MIN_CHARS, MAX_CHARS] = [12, 300];
const MAX_QUOTES = 100;
const SPAN = /(?<!`)(``?)(?!`)([^]{1,400}?)(?<!`)\1(?!`)/g;
// A fence in any other language holds source code.
const OUTPUT_FENCE =
  /^[`~]+\s*(?:$|(?:text|txt|plain\w*|console|terminal|output|log|(?:ba|z)?sh|shell\S*|py(?:tb|con))\b)/i;
const WORD = /[\u2e80-\uffff]|[a-z\d\x80-\u2e7f]+[\u2e80-\uffff]?/gi;
// A line made of these words and of numbers, such as "exit status 1", could come from any failure.
const COMMON_WORDS = new Set(
  `aborting above actual and are assert assertion assertionerror bad been but call called can cannot code command
  compilation compile complete completed connection core could defined denied details did directory does due dumped
  eacces econnrefused elifecycle encountered end enoent equal err errno error errors exception exist exit exited expected
  fail failed failing failure failures false fatal fault file files find finished for found from function gateway got has
  info input internal invalid killed last line log make memory module more most non not null object occurred one open
  operation out panic pass passed passing permission permitted previous process properties property read reading received
  recent refused request result returned run running runtime script see segmentation server signal skipped something
  status strictly such suite suites syntax syntaxerror terminated test tests the this time timed timeout token total
  traceback true typeerror undefined unexpected unknown usage value values warn warning warnings was went with wrong zero
  bash build cargo git node npm pnpm python yarn`.split(/\s+/),
);

const weightOf = (word: string): number =>
  COMMON_WORDS.has(word.toLowerCase()) || /^(?:\d+|\w\w?)$/.test(word) ? 0 : word.length;

function toCue(written: string): QuoteCue | undefined {
  const text = written.replace(/\s+/g, " ").replace(/^ ?(?:\.\.\.|…)|(?:\.\.\.|…) ?$/g, "").trim();
  // With no space it is a path or an identifier, and after a prompt it is a command.
  if (text.length < MIN_CHARS || text.length > MAX_CHARS || !/[ \u2e80-\uffff]/.test(text) || /^[$>%] /.test(text)) {
    return;
  }
  const words = text.match(WORD) ?? [];
  const weights = words.slice(2).map((word, at) => weightOf(words[at]) + weightOf(words[at + 1]) + weightOf(word));
  const best = weights.indexOf(Math.max(1, ...weights));
  const anchor = words.slice(best, best + 3).join(" ");
  return best === -1 || keysOfWords(anchor).length === 0 ? undefined : { kind: "quote", text, anchor };
}

export function findQuoteCues({ text, blocks, comments }: Document): (QuoteCue & { readonly offset: number })[] {
  const quoted = blocks.flatMap(({ kind, start, end }) => {
    const own = text.slice(start, end);
    const isOutput = kind === "indented" || (kind === "fence" && OUTPUT_FENCE.test(own.split("\n", 1)[0]));
    const found = isOutput
      ? matchesOf(/^()(.+)/gm, own)
      : kind !== "fence" && own.includes("`")
      ? matchesOf(SPAN, own)
      : [];
    return found.map(({ 2: written, index }) => ({ written, offset: start + index }));
  });
  return quoted.flatMap(({ written, offset }) => {
    const cue = rangeAt(comments, offset) ? undefined : toCue(written);
    return cue ? [{ ...cue, offset }] : [];
  }).slice(0, MAX_QUOTES);
}
