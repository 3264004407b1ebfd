import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { summarise, type Timing } from "./measure.ts";

/** Times round trips to one running server. `inputFor` gives the arguments of each call. */
export async function timeTool(
  soul: string,
  cwd: string,
  name: string,
  inputFor: (run: number) => object,
  runs: number,
): Promise<Timing> {
  const server = spawn(soul, ["mcp"], { cwd, stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message: object): boolean => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = async (id: number, method: string, params: object): Promise<number> => {
    const start = performance.now();
    send({ id, method, params });
    const { value } = await replies.next();
    const elapsedMs = performance.now() - start;
    if (!JSON.parse(value).result || value.includes('"isError":true')) throw new Error(`${method} failed: ${value}`);
    return elapsedMs;
  };
  try {
    await ask(0, "initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "bench", version: "1" },
    });
    send({ method: "notifications/initialized" });
    const timesMs: number[] = [];
    for (let run = 0; run <= runs; run++) {
      timesMs.push(await ask(run + 1, "tools/call", { name, arguments: inputFor(run) }));
    }
    return summarise(timesMs.slice(1));
  } finally {
    server.stdin.end();
  }
}
