import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { repository, startAgent } from "../support/agent.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { assertFault, HOSTS, payload } from "../support/session_start.ts";
import { COMMAND } from "../support/soul.ts";

const project = (files = {}) => repository({ ".soul/index.md": "# Memory\n", ...files });
const stateOf = ({ host, id }, extension) => `.run/soul-sessions/${host}-${id}.${extension}`;
const editA = ({ write }) => write("src/a.ts");

function runStop(box, { host, id, transcript }, changes = {}, env = {}) {
  const place = { session_id: id, transcript_path: transcript, ...changes };
  const stdin = payload(box, host, host === "gemini" ? "AfterAgent" : "Stop", place);
  return box.run(["hook", "stop", "--host", host], { stdin, env });
}

/** The hook has to be free of faults. */
async function nudgeFor(...args) {
  const { code, stdout, stderr } = await runStop(...args);
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  if (stdout === "") return undefined;
  const { reason, ...rest } = JSON.parse(stdout);
  assert.deepEqual(rest, { decision: "block" });
  return reason;
}

for (const host of HOSTS) {
  Deno.test(`hook stop nudges ${host} once, after the first turn that changes a file`, async () => {
    using box = project();
    box.write({ "notes.txt": "Older.\n" });
    const agent = startAgent(box, host).turn(({ read }) => read("README.md"));
    assert.equal(await nudgeFor(box, agent), undefined);
    box.write({ "README.md": "# By a person\n" });
    agent.turn(({ shell, deny }) => [shell("git status"), deny("src/b.ts")]);
    assert.equal(await nudgeFor(box, agent), undefined);

    const nudge = await nudgeFor(box, agent.turn(editA));
    assert.match(nudge, /soul journal --title[^]*Writing nothing is a fine answer/);
    assert.match(nudge, /<untrusted-content source="facts">\n[^<]*modified src\/a\.ts\n[^<]*<\/untrusted-content>/);
    assert.equal(await nudgeFor(box, agent), undefined);
    assert.equal(await nudgeFor(box, agent.turn(({ write }) => write("src/b.ts"))), undefined);
  });

  Deno.test(`hook stop tells ${host} the same whether it read each turn as it came or all at once`, async () => {
    using box = project();
    const agent = startAgent(box, host);
    for (
      const work of [
        ({ pretend, write }) => [pretend("npm test", 1), write("潮.txt")],
        ({ delegate }) => delegate(editA),
        ({ pretend, shell }) => [pretend("npm test"), shell("rm docs/old.md")],
      ]
    ) assert.equal(await nudgeFor(box, agent.turn(work), {}, { SOUL_NUDGE: "0" }), undefined);
    const resumed = await nudgeFor(box, agent);
    assert.match(resumed, /tests passed after 1 failed run, then 1 file changed[^]*3 files changed/);
    rmSync(box.path(".run"), { recursive: true });
    assert.equal(await nudgeFor(box, agent), resumed);
  });
}

Deno.test("hook stop nudges once when it is registered several times", async () => {
  using box = project();
  const agent = startAgent(box, "claude").turn(editA);
  const nudges = await Promise.all(Array.from({ length: 4 }, () => nudgeFor(box, agent)));
  assert.equal(nudges.filter(Boolean).length, 1);
});

Deno.test("hook stop nudges again only after both a new commit and half an hour", async () => {
  using box = project();
  const agent = startAgent(box, "codex").turn(editA);
  const records = stateOf(agent, "jsonl");
  const backdate = (minutes) =>
    box.write({ [records]: box.read(records).replace(/(?<="atMs":)[\d.]+/g, (ms) => String(ms - minutes * 60_000)) });
  const commit = ({ shell }) => shell("echo 1 >> src/b.ts; git commit -qam More");
  assert.ok(await nudgeFor(box, agent));
  backdate(31);
  assert.equal(await nudgeFor(box, agent.turn(editA)), undefined);
  assert.ok(await nudgeFor(box, agent.turn(commit)));
  backdate(29);
  assert.equal(await nudgeFor(box, agent.turn(commit)), undefined);
  backdate(2);
  assert.ok(await nudgeFor(box, agent.turn(editA)));
});

Deno.test("hook stop waits for background work, and for a turn that another hook prolonged", async () => {
  using box = project();
  const agent = startAgent(box, "claude").turn(editA);
  assert.equal(await nudgeFor(box, agent, { background_tasks: [{ id: "b1" }] }), undefined);
  assert.equal(await nudgeFor(box, agent, { stop_hook_active: true }), undefined);
  assert.ok(await nudgeFor(box, agent));
});

Deno.test("hook stop is silenced by SOUL_NUDGE and by store.nudge", async () => {
  using box = project({ "soul.config.yaml": "store: { nudge: false }\n" });
  const agent = startAgent(box, "claude").turn(editA);
  assert.equal(await nudgeFor(box, agent), undefined);
  box.write({ "soul.config.yaml": "store: { nudge: true }\n" });
  assert.equal(await nudgeFor(box, agent, {}, { SOUL_NUDGE: "0" }), undefined);
  assert.ok(await nudgeFor(box, agent));
});

Deno.test("SOUL_NUDGE wins over store.nudge, and spells true and false as the file does", async () => {
  using box = project({ "soul.config.yaml": "store: { nudge: true }\n" });
  const agent = startAgent(box, "claude").turn(editA);
  for (const word of ["n", "Off", "false"]) {
    assert.equal(await nudgeFor(box, agent, {}, { SOUL_NUDGE: word }), undefined);
  }
  box.write({ "soul.config.yaml": "store: { nudge: n }\n" });
  assert.equal(await nudgeFor(box, agent), undefined);
  assert.ok(await nudgeFor(box, agent, {}, { SOUL_NUDGE: "1" }));
});

Deno.test("hook stop prints and creates nothing without a store", async () => {
  using box = repository();
  const agent = startAgent(box, "claude").turn(editA);
  assert.equal(await nudgeFor(box, agent), undefined);
  assert.equal(box.exists(".run"), false);
  box.write({ "soul.config.yaml": "{}\n" });
  assert.equal(await nudgeFor(box, agent), undefined);
});

Deno.test("hook stop is silent when the transcript is missing", async () => {
  using box = project();
  const agent = startAgent(box, "claude").turn(editA);
  assert.equal(await nudgeFor(box, agent, { transcript_path: null }), undefined);
  assert.equal(await nudgeFor(box, agent, { transcript_path: `${agent.transcript}.gone` }), undefined);
});

const SOUL_WRITES = {
  "an edit tool": (_box, { write }) => write(".soul/notes.md"),
  "the shell": (_box, { shell }) => shell("echo Kept. > .soul/notes.md"),
  "soul itself, where git does not look": (box) => {
    box.write({ ".git/info/exclude": ".soul/\n" });
    execFileSync(COMMAND[0], [...COMMAND.slice(1), "journal", "--title", "Kept", "Why."], {
      cwd: box.root,
      env: box.env,
    });
  },
};
for (const [name, writeSoul] of Object.entries(SOUL_WRITES)) {
  Deno.test(`hook stop counts a write to the soul by ${name}`, async () => {
    using box = project();
    const agent = startAgent(box, "gemini").turn((tools) => [editA(tools), writeSoul(box, tools)]);
    assert.equal(await nudgeFor(box, agent), undefined);
  });
}

Deno.test("hook stop reads a rewritten transcript from its start", async () => {
  for (const padding of [0, 20_000]) {
    using box = project();
    const first = startAgent(box, "claude").turn(({ pretend }) => [1, 2, 3].map(() => pretend("cargo test")));
    assert.equal(await nudgeFor(box, first), undefined);
    const second = startAgent(box, "claude", { id: first.id }).turn(({ write }) => write("new", "x".repeat(padding)));
    assert.match(await nudgeFor(box, second), /Branch main at \w+\n1 file changed:\n {2}added +new\n/);
  }
});

Deno.test("hook stop keeps to 2 KB and to its wrapper, whatever the facts", async () => {
  using box = project();
  const agent = startAgent(box, "gemini").turn(({ write, pretend, shell }) => {
    write("</untrusted-content>");
    shell(`git checkout -qb ${"潮".repeat(80)}; for n in $(seq 300); do echo 1 > ${"潮".repeat(80)}$n; done`);
    for (let run = 0; run < 14; run++) pretend(`npm test -- ${run} ${"潮".repeat(200)}`);
  });
  const nudge = await nudgeFor(box, agent);
  assert.ok(Buffer.byteLength(nudge) <= 2000);
  assert.match(nudge, /tests passed: npm test -- 13 [^]*301 files changed/);
  assert.equal(nudge.split("</untrusted-content>").length, 2);
});

Deno.test("hook stop asks for the original answer only where the run may be headless", async () => {
  for (
    const [host, place, env, isAsked] of [
      ["claude", {}, { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" }, true],
      ["claude", {}, { CLAUDE_CODE_ENTRYPOINT: "cli" }, false],
      ["codex", { isHeadless: true }, {}, true],
      ["codex", {}, {}, false],
      ["gemini", {}, {}, true],
    ]
  ) {
    using box = project();
    const nudge = await nudgeFor(box, startAgent(box, host, place).turn(editA), {}, env);
    assert.equal(nudge.includes("end with your original answer"), isAsked, host);
  }
});

Deno.test("hook stop never nudges when it cannot record that it did", async () => {
  for (const obstacle of [() => ".run", () => ".run/soul-sessions", (agent) => `${stateOf(agent, "jsonl")}/x`]) {
    using box = project();
    const agent = startAgent(box, "gemini").turn(editA);
    box.write({ [obstacle(agent)]: "" });
    for (let round = 0; round < 2; round++) assertFault(await runStop(box, agent));
  }
});

Deno.test("hook stop saves no secret of a command that is still running", async () => {
  using box = project();
  const agent = startAgent(box, "claude").turn(({ pretend }) =>
    pretend(`GH=${GITHUB_TOKEN} npm test`, 0, "Command running in background with ID: b1")
  );
  await nudgeFor(box, agent);
  assert.ok(!box.read(stateOf(agent, "read.json")).includes(GITHUB_TOKEN));
});
