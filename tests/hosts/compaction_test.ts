import assert from "node:assert/strict";
import { FULL, OPTIONS } from "./compacting.ts";
import { assertAudited, copies, installedProject } from "./profile.ts";

/** A turn in which the client compacts between its two requests. */
const overflowing = (host) => [{ shell: "seq 400", tokens: FULL[host] }, { say: "Counted." }];

const resume = (project, steps) => project.launch({ prompt: "Count the tides.", resume: true, steps });

/** The run's requests in order: "summary" for a compaction, else the copies of the profile that it holds. */
function outline(run) {
  const counts = copies(run);
  return run.requests.filter(({ lane }) => lane !== "aside").map(({ lane }) => lane === "main" ? counts.shift() : lane);
}

for (const host of ["claude", "codex"]) {
  Deno.test(`${host} holds one copy of the profile after compaction`, async (t) => {
    using project = await installedProject(host, {}, OPTIONS[host]);
    await project.launch({ prompt: "When is high water?", steps: [{ say: "At noon." }] });

    await t.step("within a turn, twice in a row", async () => {
      assert.deepEqual(outline(await resume(project, overflowing(host))), [1, "summary", 1]);
      assert.deepEqual(outline(await resume(project, overflowing(host))), [1, "summary", 1]);
    });

    await t.step("at the start of a resumed turn", async () => {
      assert.deepEqual(outline(await resume(project, [{ say: "Full.", tokens: FULL[host] }])), [1]);
      assert.deepEqual(outline(await resume(project, [{ say: "Counted." }])), ["summary", 1]);
    });

    await t.step("the audit log verifies", () => assertAudited(project, 4));
  });
}

Deno.test("claude holds one copy of the profile after each of two /compact commands", async () => {
  using project = await installedProject("claude");
  await project.launch({ prompt: "When is high water?", steps: [{ say: "At noon." }] });
  for (let round = 0; round < 2; round++) {
    assert.deepEqual(outline(await project.launch({ prompt: "/compact", resume: true })), ["summary"]);
    assert.deepEqual(outline(await resume(project, [{ say: "Counted." }])), [1]);
  }
  await assertAudited(project, 3);
});

Deno.test("gemini holds one copy of the profile by the prompt after compression", async (t) => {
  using project = await installedProject("gemini");
  await project.launch({ prompt: "When is high water?", steps: [{ say: "At noon." }] });

  // Compression keeps the newest messages, and the second time the profile is among them.
  for (const [name, left] of [["drops it", 0], ["keeps it", 1], ["drops it again", 0]]) {
    await t.step(`that ${name}`, async () => {
      assert.deepEqual(outline(await resume(project, overflowing("gemini"))), [1, "summary", "summary", left]);
      assert.deepEqual(outline(await resume(project, [{ say: "Counted." }])), [1]);
    });
  }

  await t.step("the audit log verifies", () => assertAudited(project, 3));
});

Deno.test("gemini holds one copy of the profile by the prompt after compression in its TUI", async () => {
  using project = await installedProject("gemini");
  const run = await project.launch({
    steps: [{ say: "At noon." }, ...overflowing("gemini"), { say: "At dawn." }, { say: "At dusk." }],
    tui: [
      { type: "When is high water?" },
      { wait: "At noon" },
      { type: "Count the tides." },
      { wait: "Counted" },
      { type: "And at Calais?" },
      { wait: "At dawn" },
      { type: "And at Brest?" },
      { wait: "At dusk" },
    ],
  });
  assert.deepEqual(outline(run), [1, 1, "summary", "summary", 0, 1, 1]);
  await assertAudited(project, 2);
});
