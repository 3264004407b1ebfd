import { createTwoFilesPatch } from "diff";
import { printable } from "../base/printable.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import type { Change } from "../store/change.ts";
import { pathFromRoot, type Store } from "../store/store.ts";

// With more changed lines than this, computing a minimal diff is too slow, so both texts are shown in full.
const MAX_EDIT_LINES = 2000;

function wholePatch(from: string, to: string, before: string, text: string): string {
  const mark = (sign: string, side: string): string => side.replace(/^(?=[^])/gm, sign).replace(/(?<=[^\n])$/, "\n");
  return `--- ${from}\n+++ ${to}\n@@ all lines @@\n${mark("-", before)}${mark("+", text)}`;
}

/**
 * A unified diff with secrets redacted. Terminal escapes and invisible characters are written out, so none can hide
 * text.
 */
export function formatDiff(store: Store, changes: readonly Change[]): string {
  const patches = changes.map(({ name, before, text }) => {
    const [from, to] = [before, text].map((side) =>
      side === null ? "/dev/null" : redactSecrets(pathFromRoot(store, name))
    );
    const [old, next] = [before, text].map((side) => redactSecrets(side ?? "").replaceAll("\r\n", "\n"));
    const patch = createTwoFilesPatch(from, to, old, next, undefined, undefined, {
      context: 3,
      maxEditLength: MAX_EDIT_LINES,
    });
    return patch?.slice(patch.indexOf("--- ")) ?? wholePatch(from, to, old, next);
  });
  return patches.join("").trimEnd().split("\n").map(printable).join("\n");
}
