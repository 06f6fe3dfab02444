// The wasm module behind typed calls. A page or a process has one instance, started on first use.
import create, { type WasmModule } from "kiview-wasm";
import type { Calls, Handle, Refusal } from "./protocol.ts";
import { RefusalError } from "./refusal.ts";

export { RefusalError };

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  #trapped?: Error;

  /** `module` is for the exports that drawing needs. */
  constructor(readonly module: WasmModule) {}

  /** Throws a RefusalError where the core refuses. */
  call<Name extends keyof Calls>(call: Name, args: Calls[Name][0]): Calls[Name][1] {
    return this.#reply(() => this.module._kv_call(this.#write(encoder.encode(JSON.stringify({ call, ...args })))));
  }

  push(load: Handle, chunk: Uint8Array): void {
    this.#reply(() => this.module._kv_push(load, this.#write(chunk)));
  }

  /** Copies bytes into the module's buffer and returns their length. */
  #write(bytes: Uint8Array): number {
    const address = this.module._kv_buffer(bytes.length);
    this.module.HEAPU8.set(bytes, address);
    return bytes.length;
  }

  /** After a trap the module's memory cannot be trusted, so it never gives another verdict. */
  #enter(run: () => number): number {
    try {
      if (!this.#trapped) return run();
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      this.#trapped = error;
    }
    throw new RefusalError(
      `kiview ran out of memory or met a fault of its own (${this.#trapped.message}); start it again`,
    );
  }

  /** Reads the reply at the address that `run` returns. */
  #reply<Result>(run: () => number): Result {
    const address = this.#enter(run);
    const size = this.module._kv_reply_size();
    const reply = JSON.parse(decoder.decode(this.module.HEAPU8.subarray(address, address + size)));
    const refusal: Refusal | undefined = reply?.refusal;
    if (refusal) throw new RefusalError(refusal.message, refusal.file, refusal.line);
    return reply;
  }
}

async function compileBesideScript(): Promise<WebAssembly.Module> {
  const url = new URL("./kiview.wasm", import.meta.url);
  const response = await fetch(url, { credentials: "omit" }).catch(() => undefined);
  if (!response?.ok) throw new RefusalError(`kiview could not fetch its own code from ${url}`);
  // Streaming compilation insists on the media type, which not every static host knows.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

let compile = compileBesideScript;
let shared: Promise<Engine> | undefined;

/** Says where the wasm comes from when it cannot be fetched from beside the script. Call it before `engine`. */
export function provideWasm(read: () => BufferSource | Promise<BufferSource>): void {
  compile = async () => WebAssembly.compile(await read());
}

async function start(): Promise<Engine> {
  const compiled = await compile();
  const module = await new Promise<WasmModule>((resolve, reject) => {
    create({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done).catch(reject),
    }).then(resolve, reject);
  });
  return new Engine(module);
}

/** The shared instance. A start that failed, as when the network was down, is tried again by the next caller. */
export function engine(): Promise<Engine> {
  if (!shared) {
    shared = start();
    shared.catch(() => {
      shared = undefined;
    });
  }
  return shared;
}
