import { commandWords } from "./lib/base/flags.ts";

const args = process.argv.slice(2);
const edge = args.includes("--help") || args.includes("-h") ? undefined : args[commandWords(args)[0]];
if (edge === "hook") process.exit(await (await import("./hooks/run.ts")).runHook(args));
else if (edge === "mcp") {
  await (await import("./lib/mcp/server.ts")).serve(args)
    .catch(async (error) => process.exit(await (await import("./lib/cli/run.ts")).reportFailure(error, args)));
} else process.exit(await (await import("./lib/cli/run.ts")).runCli(args));
