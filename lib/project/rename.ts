import { renameSync } from "node:fs";
import { hasCode } from "./errors.ts";

const MAX_PAUSE_MS = 256;

/** Windows refuses while a reader or a virus scanner has either file open, so there it keeps trying for half a second. */
export function renameOver(from: string, to: string): void {
  for (let pauseMs = 1;; pauseMs *= 2) {
    try {
      return renameSync(from, to);
    } catch (error) {
      const isInUse = process.platform === "win32" && hasCode(error, "EPERM", "EACCES", "EBUSY");
      if (!isInUse || pauseMs > MAX_PAUSE_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}
