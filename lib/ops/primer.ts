import { NO_CAP } from "../base/cap.ts";
import { NO_DEADLINE } from "../base/deadline.ts";
import { SoulError } from "../base/errors.ts";
import { openProject, usesStore } from "../project/project.ts";
import { describeUnjournaled } from "../state/writes.ts";
import { composePrimer } from "../store/primer/primer.ts";
import { readPrimerSources } from "../store/primer/sources.ts";
import { openStore } from "../store/store.ts";
import { defineOperation } from "./operation.ts";

export const primer = defineOperation({
  name: "primer",
  summary:
    "Print what session start says of the store: the newest entry, pinned notes, and the names of all that stands",
  example: "soul primer",
  effect: "read",
  input: {},
  run(_input, call) {
    const project = openProject(call);
    const { folder, primerMaxChars } = project.store;
    if (!usesStore(project)) {
      throw new SoulError("input", "there is no store yet: run soul init", { path: folder.shown });
    }
    const store = openStore(project);
    const { inFull: _, ...composed } = composePrimer(
      store,
      readPrimerSources(store, call, NO_DEADLINE),
      primerMaxChars,
      NO_CAP,
    );
    return { ...composed, text: [composed.text, describeUnjournaled(project.root)].filter(Boolean).join("\n") };
  },
  text: ({ text }) => text,
});
