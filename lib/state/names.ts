import { join } from "node:path";
import { stateFolderOf } from "../project/root.ts";

/** Exists from just before an approved change begins until all of it is on the disk. */
export const intentFile = (root: string): string => join(stateFolderOf(root), "soul-applying.json");
