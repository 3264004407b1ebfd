import { SoulError } from "../base/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { showPath } from "../base/paths.ts";
import { count } from "../base/schema.ts";
import { decodeText } from "../base/text.ts";
import { loadProfile } from "../identity/profile/load.ts";
import { scanDocument } from "../markdown/document.ts";
import { locateArgument, readRequired } from "../project/location.ts";
import { openProject } from "../project/project.ts";
import { defineOperation, optional, word } from "./operation.ts";

export const load = defineOperation({
  name: "load",
  summary: "Print a profile as a model gets it: sanitised, cut to fit and wrapped",
  example: "soul load SOUL.md --max-chars 500",
  effect: "operator",
  input: {
    path: optional(word, "PATH", "The profile. Default: the project's own"),
    max_chars: optional(count, "N", "The most characters of its body to keep. Default: surface_max_chars"),
  },
  positionals: ["path"],
  run({ path, max_chars }, call) {
    const { profile, root } = openProject(call);
    const file = path === undefined ? profile.file : locateArgument(call.cwd, path);
    const document = scanDocument(decodeText(readRequired(file, MAX_DOCUMENT_BYTES)), { path: file.shown });
    const loaded = loadProfile(document, {
      path: showPath(root, file.path),
      maxChars: max_chars ?? profile.maxChars.value,
    });
    if (loaded.text === "") {
      throw new SoulError("input", "has no body to load: it needs text under its headings", { path: file.shown });
    }
    return loaded;
  },
  text: ({ text }) => text,
  notices: ({ signals }) => signals.length > 0 ? [`taken out: ${signals.join(", ")}`] : [],
});
