// A load: each source is read unless an open catalog has it already, and then all are judged together.
import { Crew } from "./crew.ts";
import { type Engine, engine } from "./engine.ts";
import { isDue, Pace, type PassOptions, pause } from "./pace.ts";
import type { Calls, GivenFile, Handle } from "./protocol.ts";
import type { Chunks, Source } from "./source.ts";

export interface LoadOptions extends PassOptions {
  /** Digests that the reader got elsewhere. */
  pins?: string[];
  /** A later load of the same sources may bring a pin, so they are hashed at every layer now. */
  pinnable?: boolean;
  /** Milliseconds since 1970, which decide what is stale. */
  now?: number;
}

/** A file with fewer stretches than this is read before a worker could have started. */
const largeStretches = 4;

/** The number under which the core knows each source's file, for as long as any catalog has it. */
const keys = new WeakMap<Source, number>();
let lastKey = 0;

function keyOf(source: Source): number {
  const key = keys.get(source) ?? ++lastKey;
  keys.set(source, key);
  return key;
}

async function read(core: Engine, crew: Crew, pace: Pace, file: Handle, source: Source, chunks: Chunks): Promise<void> {
  const elsewhere: Promise<unknown>[] = [];
  const failures: unknown[] = [];

  function handOut({ stretches, waiting }: Calls["push"][1]): void {
    if (failures.length > 0) throw failures[0];
    if (stretches >= largeStretches) crew.start();
    for (let taken = 0; taken < waiting; taken++) {
      core.call("takeStretch", { file });
      const reading = crew.read({ name: source.name, stretch: core.body() });
      elsewhere.push(
        reading.then((shards) => core.call("addYield", { file }, shards)).catch((error) => failures.push(error)),
      );
    }
  }

  await pace.pour(source, chunks, (piece) => handOut(core.call("push", { file, wanted: crew.free }, piece)));
  handOut(core.call("endFile", { file }));
  await Promise.all(elsewhere);
  if (failures.length > 0) throw failures[0];
  core.call("sealFile", { file });
}

/** Gives a catalog, which the caller must `free`. */
export async function load(sources: Source[], options: LoadOptions = {}): Promise<Handle> {
  const { pins = [], pinnable = false, now = Date.now(), signal } = options;
  signal?.throwIfAborted();
  // The wasm compiles while the first source is on its way.
  const early = sources[0] && !keys.has(sources[0]) ? sources[0].open(signal) : undefined;
  const [core, first] = await Promise.all([engine(), early]);
  core.call("readPins", { pins });

  const crew = new Crew(core.compiled);
  const pace = new Pace(sources, options);
  const held: Handle[] = [];
  try {
    const files: GivenFile[] = [];
    for (const source of sources) {
      const hashText = pinnable || pins.length > 0;
      const { file, unread } = core.call("openFile", { key: keyOf(source), name: source.name, hashText });
      held.push(file);
      if (unread)
        await read(core, crew, pace, file, source, (files.length === 0 && first) || (await source.open(signal)));
      else pace.skip(source);
      const { name, found, asked, input, unpacked } = source;
      files.push({ file, name, found, asked, input, unpacked });
    }
    crew.stop();
    const { judging } = core.call("judge", { files, pins, now });
    held.push(judging);
    return await pace.check(() => core.call("step", { judging }).catalog);
  } finally {
    crew.stop();
    if (!core.trap) for (const handle of held) core.call("free", { handle });
  }
}

/** Builds the search index in slices, for as long as the catalog is `wanted`, so that the first keystroke finds it. */
export async function prepareSearch(catalog: Handle, wanted: () => boolean): Promise<void> {
  const core = await engine();
  while (wanted() && !core.call("prepare", { catalog }).done) {
    if (isDue()) await pause();
  }
}
