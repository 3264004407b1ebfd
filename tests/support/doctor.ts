import assert from "node:assert/strict";
import { sandbox } from "./sandbox.ts";
import { snapshot } from "./snapshot.ts";

/** `notes` inside the store, with a hub that links to each. */
export function stored(notes) {
  const links = Object.keys(notes).map((name) => `- [A note](<${name}>)\n`).join("");
  const entries = Object.entries({ "index.md": `# Hub\n\n${links}`, ...notes });
  return Object.fromEntries(entries.map(([name, content]) => [`.soul/${name}`, content]));
}

/** A repository whose one commit holds `notes` and `files`. */
export function committed(notes, files = {}) {
  const box = sandbox({ ...stored(notes), ...files });
  box.commit();
  return box;
}

export function sourceOf(word, lines = 40) {
  return Array.from({ length: lines }, (_, at) => `export const ${word}${at} = "${word} ${at * 7919}";\n`).join("");
}

/** Runs doctor and returns its findings. Fails if any file changed, even in `.git` or the state folder. */
export async function examine(box, options) {
  const before = snapshot(box, []);
  const { code, stdout, stderr } = await box.run(["doctor", "--json"], options);
  assert.equal(stderr, "");
  const { findings } = JSON.parse(stdout);
  assert.equal(code, findings.some(({ severity }) => severity === "error") ? 2 : 0);
  assert.deepEqual(snapshot(box, []), before);
  return findings;
}

/** The findings, without the one about missing hooks that every test project gets. */
export async function faultsIn(box, options) {
  return (await examine(box, options)).filter(({ rule }) => rule !== "setup/hooks-missing");
}

export function placesOf(findings) {
  return findings.map(({ path, line, rule }) => `${path.replace(/^\.soul\//, "")}:${line} ${rule}`);
}
