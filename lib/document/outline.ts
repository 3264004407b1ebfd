import type { Range } from "./blocks.ts";
import type { Document } from "./document.ts";

/** What stands under the first heading of any level whose title passes `isWanted`, down to the next of its rank. */
export function findUnder({ blocks, text }: Document, isWanted: (title: string) => boolean): Range | undefined {
  const heading = blocks.find(({ level, title }) => level > 0 && isWanted(title));
  if (!heading) return undefined;
  const next = blocks.find(({ level, start }) => start > heading.start && level > 0 && level <= heading.level);
  return { start: heading.end, end: next?.lineStart ?? text.length };
}
