import { pathToFileURL } from "node:url";
import { assertStartsSession, copyOfSource, projectWith } from "./installing.ts";

Deno.test("installed from a git URL, soul is the native binary, and starts a session with no Node", async () => {
  using source = copyOfSource();
  using box = projectWith(`git+${pathToFileURL(source.root)}`);
  await assertStartsSession(box);
});
