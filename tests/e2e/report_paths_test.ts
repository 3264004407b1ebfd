import assert from "node:assert/strict";
import { withVoice } from "../support/profiles.ts";
import { ENABLED, sandbox } from "../support/sandbox.ts";

const PROFILE = "pkg/app/SOUL.md";
const NOTE = "pkg/app/.soul/index.md";
const FILES = {
  "pkg/app/soul.config.yaml": `${ENABLED}rules: { levels: { setup/hooks-missing: off } }\n`,
  [PROFILE]: withVoice("Never guess."),
  [NOTE]: "# Memory\n\n[Gone](gone.md)\n",
  "pkg/app/src/a.ts": "",
};

async function reportedPaths(box, args, options) {
  const [github, sarif] = await Promise.all(
    ["github", "sarif"].map(async (format) => (await box.run([...args, "--format", format], options)).stdout),
  );
  const paths = [...github.matchAll(/ file=([^,]+)/g)].map(([, path]) => path);
  const uris = JSON.parse(sarif).runs[0].results.map(({ locations }) =>
    locations[0].physicalLocation.artifactLocation.uri
  );
  assert.deepEqual(uris.map((uri) => uri.replace("file://", "")), paths);
  return [...new Set(paths)];
}

const RUNS = [
  ["pkg/app", ["validate"], [PROFILE]],
  ["pkg/app/src", ["validate"], [PROFILE]],
  ["pkg/app/src", ["validate", "../SOUL.md"], [PROFILE]],
  ["pkg", ["validate", "."], [PROFILE]],
  [".", ["validate", `./${PROFILE}`], [PROFILE]],
  [".", ["-C", "pkg/app", "validate", "GONE.md"], ["pkg/app/GONE.md"]],
  ["../outside", ["validate", `../project/${PROFILE}`], [PROFILE]],
  ["pkg/app", ["doctor"], [PROFILE, NOTE]],
  ["pkg/app/src", ["doctor"], [PROFILE, NOTE]],
];
for (const [folder, args, expected] of RUNS) {
  Deno.test(`GitHub's formats give paths from the repository's top for ${args.join(" ")} in ${folder}`, async () => {
    using box = sandbox(FILES);
    assert.deepEqual(await reportedPaths(box, args, { cwd: box.path(folder) }), expected);
  });
}

Deno.test("GitHub's formats name an absolute path, a linked folder, a foreign file and stdin", async () => {
  using box = sandbox(FILES);
  const [link, foreign] = [`${box.outside}/link`, `${box.outside}/SOUL.md`];
  box.link(link, box.path("pkg/app"));
  box.write({ [foreign]: FILES[PROFILE] });
  const options = { cwd: box.path("pkg"), stdin: FILES[PROFILE] };
  const args = ["validate", box.path(PROFILE), `${link}/SOUL.md`, "../../outside/SOUL.md", "-"];
  assert.deepEqual(await reportedPaths(box, args, options), [PROFILE, foreign, "stdin"]);
});

Deno.test("paths stay relative to the project in the other formats, and outside a repository", async () => {
  using box = sandbox(FILES);
  assert.equal((await box.json(["-C", "pkg/app", "validate"])).findings[0].path, "SOUL.md");
  using plain = sandbox(FILES, { git: false });
  assert.deepEqual(await reportedPaths(plain, ["-C", "pkg/app", "validate"]), ["SOUL.md"]);
});

Deno.test("SARIF has the rule descriptions and the whole region that GitHub requires", async () => {
  using box = sandbox({ "SOUL.md": withVoice("Calm. Never guess.") });
  const { runs: [{ tool, results }] } = JSON.parse((await box.run(["validate", "--format", "sarif"])).stdout);
  const { id, summary, reason } = await box.json(["rules", "explain", "prescriptive/command"]);
  assert.deepEqual(tool.driver.rules, [{
    id,
    shortDescription: { text: summary },
    fullDescription: { text: reason },
    help: { text: `${reason} For more, run: soul rules explain ${id}` },
  }]);
  const { region } = results[0].locations[0].physicalLocation;
  assert.deepEqual(region, { startLine: 16, startColumn: 7, endLine: 16, endColumn: 19 });
});
