import assert from "node:assert/strict";
import { locateInRoot, readOpening } from "../../lib/project/location.ts";
import { sandbox } from "../support/sandbox.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";

Deno.test("readOpening() stops before a token that the limit would cut in half", () => {
  const prose = "The feed is fetched every six minutes with";
  const text = `${prose} ${GITHUB_TOKEN}\n`;
  using box = sandbox({ "note.md": text }, { git: false });
  const { bytes, size } = readOpening(locateInRoot(box.root, "note.md", "the test"), prose.length + 20);
  assert.deepEqual([Buffer.from(bytes).toString(), size], [prose, text.length]);
});
