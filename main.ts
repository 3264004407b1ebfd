import { commandWords } from "./lib/project/flags.ts";

const args = process.argv.slice(2);
const isHook = args[commandWords(args)[0]] === "hook" && !args.includes("--help") && !args.includes("-h");
// An explicit exit, because a hook may leave a read pending on a stdin that never closes.
process.exit(
  isHook ? await (await import("./hooks/run.ts")).runHook(args) : await (await import("./lib/cli/run.ts")).runCli(args),
);
