import assert from "node:assert/strict";
import { withStore } from "../support/store.ts";

const including = (path, files) => withStore({}, { "soul.config.yaml": `store: { include: [${path}] }\n`, ...files });

const EXCLUDED = {
  ".": "the project's root",
  ".run": "soul's state",
  ".claude/notes": "a host's folder or a hidden one",
  "AGENTS.md": "a host's instruction file",
  "docs/CLAUDE.local.md": "a host's instruction file",
  "SOUL.md": "the profile, identity or guardrails",
};
for (const [path, reason] of Object.entries(EXCLUDED)) {
  Deno.test(`store.include refuses ${path}, as ${reason}`, async () => {
    using box = including(path);
    const { code, stderr } = await box.run(["lookup", "sluice"]);
    const origin = "store.include in soul.config.yaml";
    assert.deepEqual([code, stderr], [
      7,
      `soul: ${path}: is ${reason}, which the store cannot include (chosen by ${origin})\n`,
    ]);
  });
}

Deno.test("an included folder is searched, except for the instruction files in it", async () => {
  const text = "The sluice sticks.\n";
  using box = including("docs", { "docs/sluice.md": text, "docs/AGENTS.md": text, "docs/deep/SKILL.md": text });
  const { hits } = await box.json(["lookup", "sluice"]);
  assert.deepEqual(hits.map(({ path }) => path), ["docs/sluice.md"]);
});
