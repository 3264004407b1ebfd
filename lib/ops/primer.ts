import { NO_CAP } from "../base/cap.ts";
import { SoulError } from "../base/errors.ts";
import { openProject } from "../project/project.ts";
import { hasStore } from "../project/store_folder.ts";
import { describeUnjournaled } from "../state/writes.ts";
import { composePrimer } from "../store/primer.ts";
import { openStore } from "../store/store.ts";
import { defineOperation } from "./operation.ts";

export const primer = defineOperation({
  name: "primer",
  summary: "Print the hub's outline and the newest journal entries, as session start does",
  example: "soul primer",
  effect: "read",
  input: {},
  run(_input, call) {
    const project = openProject(call);
    const { folder, primerMaxChars } = project.store;
    if (!hasStore(folder)) throw new SoulError("input", "there is no store yet: run soul init", { path: folder.shown });
    const composed = composePrimer(openStore(project), primerMaxChars, NO_CAP);
    return { ...composed, text: [composed.text, describeUnjournaled(project.root)].filter(Boolean).join("\n") };
  },
  text: ({ text }) => text,
});
