import assert from "node:assert/strict";
import { withLock } from "../../lib/state/lock.ts";
import { isChained, LOG, verdict } from "../support/logs.ts";
import { SURFACED } from "../support/profiles.ts";
import { contextFor, HOOK, payload, project } from "../support/session_start.ts";
import { UNDER_DENO } from "../support/soul.ts";

const [HOOKS, AT_ONCE, KILLS] = UNDER_DENO ? [16, 8, 12] : [256, 64, 300];

async function inParallel(count, width, run) {
  let next = 0;
  const workers = Array.from({ length: width }, async () => {
    while (next < count) await run(next++);
  });
  // A failure waits for the rest, which are still writing in the sandbox.
  await Promise.allSettled(workers);
  await Promise.all(workers);
}

Deno.test("eight hooks at once, in a project with no state yet, give eight chained events", async () => {
  using box = project();
  await inParallel(8, 8, async () => assert.deepEqual(await box.run(HOOK), SURFACED));
  assert.deepEqual(await verdict(box), [0, "OK 8 entries"]);
});

Deno.test(`${HOOKS} hooks, ${AT_ONCE} at a time, give ${HOOKS} chained events`, async () => {
  using box = project();
  await inParallel(
    HOOKS,
    AT_ONCE,
    async (index) => assert.ok(await contextFor(box, "claude", undefined, { session_id: `s${index}` })),
  );
  assert.deepEqual([await verdict(box), isChained(box.events())], [[0, `OK ${HOOKS} entries`], true]);
});

Deno.test(`the chain verifies, and the lock is free, after ${KILLS} hooks are killed at random moments`, async () => {
  using box = project();
  box.commit();
  let finished = 0;
  await inParallel(KILLS, 4, async (index) => {
    const stdin = payload(box, "claude", undefined, { session_id: `s${index}` });
    const { child, done } = box.start([...HOOK, "--host", "claude"], { stdin });
    let timer;
    const killWithin = (ms) => timer = setTimeout(() => child.kill("SIGKILL"), Math.random() * ms);
    // The event is written after the reply, so most kills are aimed there, however fast this machine is.
    if (index % 3 === 0) killWithin(30);
    else child.stdout.once("data", () => killWithin(4));
    if ((await done).code === 0) finished++;
    clearTimeout(timer);
  });
  assert.deepEqual([(await box.run(HOOK)).stdout, (await verdict(box))[0]], [SURFACED.stdout, 0]);
  const events = box.events();
  assert.ok(isChained(events) && events.length > finished && events.length <= KILLS + 1);
  assert.equal(box.git("status", "--porcelain"), "");
});

Deno.test("a hook does not wait for a held lock, and the next writer appends its event", async () => {
  using box = project();
  await box.run(HOOK);
  const held = await withLock(box.path(`${LOG}.lock`), 0, async () => [await box.run(HOOK), box.events().length]);
  assert.deepEqual(held.result, [SURFACED, 1]);
  await box.run(HOOK);
  assert.deepEqual(await box.json(["audit", "verify"]), { ok: true, entries: 3, signed: 0, archived: 0, findings: [] });
});
