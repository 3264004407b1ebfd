import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./compile.ts";
import { generatedFiles } from "./generated.ts";

for (const [path, text] of Object.entries(await generatedFiles())) writeFileSync(join(REPOSITORY, path), text);
