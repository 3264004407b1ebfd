// Shows a sample project's session start, in a scratch folder.
import { execFileSync } from "node:child_process";
import { BINARY, withSampleProject } from "./compile.ts";

withSampleProject((cwd) => {
  const show = (...args: string[]): void => {
    console.log(`\n$ soul ${args.map((arg) => arg.includes(" ") ? `"${arg}"` : arg).join(" ")}`);
    execFileSync(BINARY, args, { cwd, stdio: ["ignore", "inherit", "inherit"] });
  };
  show("validate");
  show("journal", "--title", "Round to centimetres", "Gauges report whole centimetres; finer digits misled users.");
  show("hook", "session-start");
  show("audit", "verify");
});
console.log(`\nThe binary is ${BINARY}. Put it on your PATH, then run "soul init" in a project.`);
