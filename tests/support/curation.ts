import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { answer } from "./terminal.ts";

export const hub = (...names) => `# Memory\n\n${names.map((name) => `- [${name}](${name})\n`).join("")}`;

/**
 * Filler text that is unique to `word`, so that no two sections are duplicates. Three of the default length make an
 * oversized document.
 */
export const prose = (word, lines = 150) =>
  Array.from({ length: lines }, (_, line) => Array.from({ length: 8 }, (_, at) => `${word}${line}w${at}`).join(" "))
    .join("\n");

export const ENCODINGS = {
  "UTF-8": { encode: (text) => text, kept: (text) => text },
  "CRLF": { encode: (text) => text.replaceAll("\n", "\r\n"), kept: (text) => text.replaceAll("\n", "\r\n") },
  "a BOM": { encode: (text) => `\ufeff${text}`, kept: (text) => `\ufeff${text}` },
  "UTF-16": { encode: (text) => Buffer.from(`\ufeff${text}`, "utf16le"), kept: (text) => text },
};

/** Every file under `folder`, hidden ones too, with its text. */
export function filesIn(box, folder = ".soul") {
  const names = fs.readdirSync(box.path(folder), { recursive: true }).filter((name) => !/^\.git(?:\/|$)/.test(name));
  return Object.fromEntries(
    names.filter((name) => fs.lstatSync(box.path(join(folder, name))).isFile()).sort()
      .map((name) => [name, box.read(join(folder, name))]),
  );
}

export const proposals = async (box) => (await box.json(["curate"])).proposals;

/** What doctor says of the store, as `path rule`. */
export async function faults(box, cwd = box.root) {
  const { findings } = await box.json(["doctor"], { cwd });
  return findings.filter(({ rule }) => rule !== "setup/hooks-missing").map(({ path, rule }) => `${path} ${rule}`);
}

export async function approve(box, args, options) {
  const { code, screen } = await answer(box, args, "y", options);
  assert.equal(code, 0, screen);
  return screen;
}

/** Applies the one proposal that there is, and expects a store that doctor has nothing to say about. */
export async function applyOnly(box, summary) {
  const listed = await proposals(box);
  assert.deepEqual(listed.map((proposal) => proposal.summary), [summary]);
  await approve(box, ["curate", "apply", listed[0].id]);
  assert.deepEqual([await faults(box), await proposals(box)], [[], []]);
}
