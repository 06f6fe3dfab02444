// What runs in a worker: another instance of the wasm, which reads stretches of text into shards and keeps nothing.
// The build makes a script of this file, which web/crew.ts starts.
import { instantiate } from "./instance.ts";
import type { Refusal } from "./protocol.ts";
import { RefusalError } from "./refusal.ts";

/** Every message but the first, which is the compiled module. `name` is the file's, for a refusal. */
export interface Job {
  name: string;
  firstLine: number;
  stretch: Uint8Array<ArrayBuffer>;
}

/** One for each job, in their order, after a null to say that the worker is ready. */
export type Outcome = Uint8Array<ArrayBuffer> | Refusal;

export function serve(port: MessagePort): void {
  port.onmessage = async ({ data: compiled }: MessageEvent<WebAssembly.Module>) => {
    const core = await instantiate(compiled);
    port.onmessage = ({ data: { stretch, ...place } }: MessageEvent<Job>) => {
      try {
        core.call("readStretch", place, stretch);
        const shards = core.body();
        port.postMessage(shards, [shards.buffer]);
      } catch (error) {
        if (!(error instanceof RefusalError)) throw error;
        const { message, file, line } = error;
        port.postMessage({ message, file, line } satisfies Outcome);
      }
    };
    port.postMessage(null);
  };
}
