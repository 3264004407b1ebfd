import assert from "node:assert/strict";
import { endTurn } from "../../lib/facts/stop.ts";
import { HOSTS } from "../../lib/hosts/registry.ts";
import { sessionFile } from "../../lib/state/sessions.ts";
import { repository, startAgent } from "../support/agent.ts";

Deno.test("endTurn() nudges once when two hooks both look for an earlier nudge before either records one", async () => {
  using box = repository({ ".soul/index.md": "# Memory\n" });
  const { id, host, transcript } = startAgent(box, "claude").turn(({ write }) => write("src/a.ts"));
  const threads = await (await HOSTS.find(({ name }) => name === host).loadSessions()).read(transcript);
  const session = { stateFolder: box.path(".run"), host, sessionId: id };
  const turn = {
    root: box.root,
    runtime: { cwd: box.root, env: box.env, nowMs: Date.now },
    session,
    transcript,
    // With the transcript already read, the two calls run in lockstep from one `await` to the next.
    sessions: { read: () => Promise.resolve(threads) },
    paths: { store: ".soul", included: [], documents: [] },
    mayNudge: true,
  };
  const nudges = await Promise.all([endTurn(turn), endTurn(turn)]);
  assert.equal(box.read(sessionFile(session)).match(/"hook":"stop"/g).length, 2, "both hooks should have raced");
  assert.equal(nudges.filter(Boolean).length, 1);
});
