import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { DAY_MS, isChained, LOG, redatedLog, verdict } from "../support/logs.ts";
import { SILENT, SURFACED } from "../support/profiles.ts";
import { fixture, fixturePath } from "../support/sandbox.ts";
import { contextFor, HOOK, outcomes, project } from "../support/session_start.ts";

const sample = (name) => fixture(`profile/${name}`).toString();

Deno.test("logs that Loa wrote verify, and an edit in the middle is placed", async () => {
  using box = project();
  const check = (name) => verdict(box, [fixturePath(`profile/${name}.jsonl`)]);
  assert.deepEqual(await check("loa-written"), [0, "OK 5 entries"]);
  assert.deepEqual(await check("log-sealed"), [0, "OK 5 entries"]);
  assert.match((await check("log-edited-middle")).join(), /^2,BROKEN line 3: prev_hash mismatch/);
});

for (const name of ["log-edited-last", "log-tail-cut"]) {
  Deno.test(`${name}.jsonl is noticed, given the recorded head`, async () => {
    const head = "3b327c5b1807971c9df1f02c4ecba7bd247daeba2caf8a163cda22fb15ccf386\n";
    using box = project({ [LOG]: sample("loa-written.jsonl"), [`${LOG}.head`]: head });
    assert.deepEqual(await verdict(box), [0, "OK 5 entries"]);
    box.write({ [LOG]: sample(`${name}.jsonl`) });
    assert.match((await verdict(box)).join(), /^2,BROKEN.*cut or edited/);
  });
}

for (const name of ["loa-written", "log-sealed", "log-no-final-newline"]) {
  Deno.test(`the hook continues ${name}.jsonl`, async () => {
    const log = redatedLog(`${name}.jsonl`);
    using box = project({ [LOG]: log });
    assert.deepEqual([await box.run(HOOK), await verdict(box)], [SURFACED, [0, "OK 6 entries"]]);
    assert.ok(box.read(LOG).startsWith(log) && isChained(box.events()));
  });
}

Deno.test("a torn tail is set aside and reported, and the chain goes on from the entry before", async () => {
  const log = redatedLog("log-torn.jsonl");
  using box = project({ [LOG]: log });
  assert.match((await box.run(HOOK)).stderr, /^soul: .*torn.*\n$/);
  assert.equal(box.read(`${LOG}.torn`), `${log.split("\n").at(-1)}\n`);
  assert.deepEqual([await verdict(box), isChained(box.events())], [[0, "OK 5 entries"], true]);
});

const DAMAGE = {
  "cut": (log) => log.replace(/.*\n$/, ""),
  "cut in mid-line": (log) => log.slice(0, -40),
  "edited": (log) => log.replace(/"warn"(?=.*\n$)/, '"strict"'),
  "emptied": () => "",
};
for (const [name, damage] of Object.entries(DAMAGE)) {
  Deno.test(`a tail that was ${name} stays reported after later appends`, async () => {
    using box = project({ [LOG]: redatedLog("loa-written.jsonl") });
    await box.run(HOOK);
    box.write({ [LOG]: damage(box.read(LOG)) });
    assert.equal((await verdict(box))[0], 2);
    for (const _ of [1, 2]) assert.equal((await box.run(HOOK)).stdout, SURFACED.stdout);
    assert.equal((await verdict(box))[0], 2);
  });
}

Deno.test("a log that Loa signed verifies against the key folder until its last line is edited", async () => {
  using box = project({ [LOG]: sample("log-signed.jsonl") });
  const env = { LOA_AUDIT_KEY_DIR: fixturePath("profile") };
  assert.deepEqual(await verdict(box, [], { env }), [0, "OK 2 entries"]);
  assert.match((await verdict(box)).join(), /^2,BROKEN line 1: cannot resolve public key/);
  box.write({ [LOG]: box.read(LOG).replace(/"strict"(?=.*\n$)/, '"warn"') });
  assert.match((await verdict(box, [], { env })).join(), /^2,BROKEN line 2: signature verification failed/);
});

Deno.test("the hook signs with the named key, and an event waits while that key is unsafe", async () => {
  using box = project();
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const key = join(box.home, ".config/loa/audit-keys/writer");
  box.write({
    [`${key}.pub`]: publicKey.export({ type: "spki", format: "pem" }),
    [`${key}.priv`]: privateKey.export({ type: "pkcs8", format: "pem" }),
  });
  const env = { LOA_AUDIT_SIGNING_KEY_ID: "writer" };
  fs.chmodSync(`${key}.priv`, 0o644);
  const { stdout, stderr } = await box.run(HOOK, { env });
  assert.deepEqual([stdout, /chmod 600/.test(stderr), box.events()], [SURFACED.stdout, true, []]);
  fs.chmodSync(`${key}.priv`, 0o600);
  assert.deepEqual(await box.run(HOOK, { env }), SURFACED);
  assert.deepEqual(await box.json(["audit", "verify"]), { ok: true, entries: 2, signed: 2, archived: 0, findings: [] });
});

for (
  const [age, log, entries, archived] of [
    ["28 days", redatedLog("log-old.jsonl", 28), 3, 0],
    ["32 days", redatedLog("log-old.jsonl", 32), 1, 2],
    ["years", sample("log-old.jsonl"), 1, 2],
  ]
) {
  Deno.test(`a log that is ${age} old is ${archived ? "archived whole" : "continued"}`, async () => {
    using box = project({ [LOG]: log });
    assert.deepEqual(await box.run(HOOK), SURFACED);
    assert.deepEqual(await box.json(["audit", "verify"]), { ok: true, entries, signed: 0, archived, findings: [] });
    assert.ok(isChained(box.events()));
    assert.equal((await box.json(["audit", "log"])).entries.length, 3);
  });
}

Deno.test("a rotation deletes the segments that were closed over 30 days ago", async () => {
  const [old, recent] = [31, 29].map((days) =>
    `${LOG}.archive/${new Date(Date.now() - days * DAY_MS).toISOString().replace(/[:.]/g, "-")}.jsonl`
  );
  using box = project(Object.fromEntries([LOG, old, recent].map((path) => [path, sample("log-old.jsonl")])));
  await box.run(HOOK);
  assert.deepEqual([box.exists(old), box.exists(recent)], [false, true]);
});

Deno.test("session records expire after 30 days", async () => {
  const records = { ".run/soul-sessions/claude-old.jsonl": 31, ".run/soul-sessions/claude-recent.jsonl": 29 };
  using box = project();
  for (const [name, days] of Object.entries(records)) {
    const time = new Date(Date.now() - days * DAY_MS);
    box.write({ [name]: "{}" });
    fs.utimesSync(box.path(name), time, time);
  }
  await contextFor(box, "claude");
  assert.deepEqual(Object.keys(records).map(box.exists), [false, true]);
});

Deno.test("audit emit appends what audit payload prints, and audit log shows the newest", async () => {
  using box = project();
  for (const outcome of ["surfaced", "disabled"]) {
    const { stdout } = await box.run(["audit", "payload", "SOUL.md", "warn", outcome]);
    assert.deepEqual(await box.run(["audit", "emit", "soul.surface", stdout]), SILENT);
  }
  assert.deepEqual(outcomes(box), ["surfaced", "disabled"]);
  assert.deepEqual(await box.json(["audit", "log", "--limit", "1"]), { entries: box.events().slice(1) });
});
