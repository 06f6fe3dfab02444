// Pushes sources through the core in slices, so that a page stays alive, shows progress and can cancel.
import { type Engine, engine } from "./engine.ts";
import type { Calls, Handle } from "./protocol.ts";
import type { Source } from "./source.ts";

export interface Progress {
  phase: "reading" | "checking";
  /** The source being read, or the last one. */
  name: string;
  /** Bytes over all sources. `total` is null while the size of any is unknown. */
  loaded: number;
  total: number | null;
}

export interface PassOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface LoadOptions extends PassOptions {
  /** Digests that the reader got elsewhere. */
  pins?: string[];
  /** Milliseconds since 1970, which decide what is stale. */
  now?: number;
}

export type Evidence = NonNullable<Calls["step"][1]["evidence"]>;

/** An export grows about sixteenfold when decompressed, so this is a few milliseconds of work. */
const pushBytes = 8 << 10;
const sliceMilliseconds = 12;
/** Each report of progress makes the browser draw a frame, on a core that the load could use. */
const reportMilliseconds = 100;

/** Shared by all loads: many elements loading at once must not add their slices up into one long task. */
let sliceStart = 0;

/** Unlike a timer, a message is neither delayed when nested nor throttled in a background tab. */
function nextTask(): Promise<unknown> {
  if (typeof setImmediate === "function") return new Promise((resolve) => setImmediate(resolve));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Lets the page have its turn. */
export async function pause(): Promise<void> {
  await nextTask();
  sliceStart = Date.now();
}

const isDue = (limit = sliceMilliseconds): boolean => Math.abs(Date.now() - sliceStart) >= limit;

/** Runs the pass that `begin` starts. It frees the handle if it fails, and leaves it to the caller if not. */
async function pass(sources: Source[], begin: (core: Engine) => Handle, { signal, onProgress }: PassOptions) {
  const progress: Progress = { phase: "reading", name: "", loaded: 0, total: null };

  let reported = 0;

  function report(): void {
    if (!onProgress) return;
    reported = Date.now();
    const sizes = sources.map(({ size }) => size);
    progress.total = sizes.every((size) => size !== null) ? sizes.reduce((sum, size) => sum + size, 0) : null;
    onProgress({ ...progress });
  }

  async function breathe(limit?: number): Promise<void> {
    if (isDue(limit)) {
      if (Date.now() - reported > reportMilliseconds) report();
      await pause();
    }
    signal?.throwIfAborted();
  }

  signal?.throwIfAborted();
  // The wasm compiles while the first source is on its way.
  const [core, first] = await Promise.all([engine(), sources[0]?.open(signal)]);
  const load = begin(core);
  let input = 0;
  try {
    for (const [index, source] of sources.entries()) {
      const { name, found, asked } = source;
      const previous = sources[index - 1];
      // A folder's files are one input, and so are a run and its peers.
      if (previous && !(found && previous.found) && !(asked && previous.asked)) input++;
      progress.name = name;
      const chunks = (index === 0 && first) || (await source.open(signal));
      if (index === 0) report();
      core.call("file", { load, name, found, asked, input: source.input ?? input, unpacked: source.unpacked });
      for await (const chunk of chunks) {
        for (let start = 0; start < chunk.length; start += pushBytes) {
          await breathe();
          const piece = chunk.subarray(start, start + pushBytes);
          core.push(load, piece);
          progress.loaded += piece.length;
        }
      }
      core.call("endFile", { load });
    }
    progress.phase = "checking";
    report();
    for (;;) {
      // A check is not divided, so it must not begin late in a slice.
      await breathe(sliceMilliseconds / 4);
      const { done, evidence } = core.call("step", { load });
      if (done) return { core, load, evidence };
    }
  } catch (error) {
    core.call("free", { handle: load });
    throw error;
  }
}

/** Reads and checks the sources as one catalog, which the caller must `free`. */
export async function load(sources: Source[], options: LoadOptions = {}): Promise<Handle> {
  const { pins = [], now = Date.now() } = options;
  return (await pass(sources, (core) => core.call("begin", { pins, now }).load, options)).load;
}

/** Builds the search index in slices, for as long as the catalog is `wanted`, so that the first keystroke finds it. */
export async function prepareSearch(catalog: Handle, wanted: () => boolean): Promise<void> {
  const core = await engine();
  while (wanted() && !core.call("prepare", { catalog }).done) {
    if (isDue()) await pause();
  }
}

/** The rows behind one page. The catalog does not keep rows, so its sources are read again, in the same order. */
export async function extract(
  catalog: Handle,
  route: string,
  sources: Source[],
  options: PassOptions = {},
): Promise<Evidence> {
  const begin = (core: Engine) => core.call("beginExtract", { catalog, route }).load;
  const { core, load, evidence } = await pass(sources, begin, options);
  core.call("free", { handle: load });
  if (!evidence) throw new Error("an extraction ended without evidence");
  return evidence;
}
