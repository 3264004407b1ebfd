import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { REPOSITORY, start } from "./soul.ts";

export const ENABLED = "soul_identity_doc:\n  enabled: true\n";
export const STRICT = `${ENABLED}  schema_mode: strict\n`;

const GIT = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_SYSTEM: "/dev/null",
  GIT_AUTHOR_NAME: "Dev",
  GIT_AUTHOR_EMAIL: "dev@example.com",
  GIT_COMMITTER_NAME: "Dev",
  GIT_COMMITTER_EMAIL: "dev@example.com",
};

export function fixturePath(name) {
  return join(REPOSITORY, "tests/fixtures", name);
}

export function fixture(name) {
  return fs.readFileSync(fixturePath(name));
}

/**
 * A scratch git repository at `root`, holding `files`, with an empty `home` and an `outside` folder beside it. Its
 * PATH has git and nothing else, so no test passes thanks to Node. Declare it with `using`.
 */
export function sandbox(files = {}, { git = true } = {}) {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "soul-test-")));
  const [root, home, outside, bin] = ["project", "home", "outside", "bin"].map((name) => join(base, name));
  for (const folder of [root, home, outside, bin]) fs.mkdirSync(folder);
  fs.symlinkSync(GIT, join(bin, "git"));
  const env = { HOME: home, PATH: bin, TZ: "UTC" };
  const path = (name) => name.startsWith("/") ? name : join(root, name);

  const box = {
    root,
    home,
    outside,
    bin,
    env,
    path,
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        fs.mkdirSync(dirname(path(name)), { recursive: true });
        fs.writeFileSync(path(name), content);
      }
    },
    link(name, target) {
      fs.mkdirSync(dirname(path(name)), { recursive: true });
      fs.symlinkSync(target, path(name));
    },
    read: (name) => fs.readFileSync(path(name), "utf8"),
    exists: (name) => fs.lstatSync(path(name), { throwIfNoEntry: false }) !== undefined,
    git: (...args) =>
      execFileSync(GIT, args, { cwd: root, env: { ...env, ...GIT_ENV }, encoding: "utf8", stdio: "pipe" }),
    commit(message = "Commit everything") {
      box.git("add", "-A");
      box.git("commit", "-qm", message);
    },
    start: (args, options = {}) => start(args, { cwd: root, ...options, env: { ...env, ...options.env } }),
    /** Resolves to `{ code, stdout, stderr }`. */
    run: (args, options) => box.start(args, options).done,
    json: async (args, options) => JSON.parse((await box.run([...args, "--json"], options)).stdout),
    /** The audit log's entries. */
    events: (log = ".run/soul-events.jsonl") =>
      box.exists(log)
        ? box.read(log).split("\n").filter((line) => line[0] === "{").map((line) => JSON.parse(line))
        : [],
    [Symbol.dispose]: () => fs.rmSync(base, { recursive: true, force: true }),
  };
  if (git) box.git("init", "-qb", "main");
  box.write(files);
  return box;
}
