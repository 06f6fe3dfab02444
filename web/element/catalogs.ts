// Loads catalogs, and shares each among the elements that have the same basis. The last to let go frees it.
import { engine } from "../engine.ts";
import { load } from "../load.ts";
import { type Progress, pause } from "../pace.ts";
import type { Handle, Report } from "../protocol.ts";
import type { Source } from "../source.ts";
import type { Basis, Origin } from "./origins.ts";

export interface Catalog {
  handle: Handle;
  report: Report;
  origins: Origin[];
  sources: Source[];
  /** What could not be fetched, though the rest could. */
  notes: string[];
}

export interface Lease {
  catalog: Promise<Catalog>;
  /** May be called more than once. */
  release(): void;
}

type Listener = (progress: Progress) => void;

interface Entry {
  origins: Origin[];
  catalog: Promise<Catalog>;
  holders: Set<Listener>;
  loading: AbortController;
}

const entries = new Map<string, Entry>();

function start({ origins: wanted, pins }: Basis): Entry {
  // An origin that another catalog uses is fetched for that one, and then read again from memory.
  const others: Promise<unknown>[] = [];
  const origins = wanted.map((origin) => {
    const same = ({ key }: Origin) => key === origin.key;
    const other = [...entries.values()].findLast((entry) => entry.origins.some(same));
    if (other) others.push(other.catalog);
    return other?.origins.find(same) ?? origin;
  });
  const holders = new Set<Listener>();
  const loading = new AbortController();
  const { signal } = loading;

  async function read(): Promise<Catalog> {
    await Promise.allSettled(others);
    signal.throwIfAborted();
    const fetched = await Promise.all(origins.map((origin) => origin.gather(signal)));
    const sources = fetched.flatMap((each) => each.sources);
    const onProgress = (progress: Progress) => {
      for (const holder of holders) holder(progress);
    };
    const handle = await load(sources, { pins, pinnable: true, signal, onProgress });
    const core = await engine();
    // The first slice lists the operations, which most pages need. It is kept out of the first page's task.
    await pause();
    core.call("prepare", { catalog: handle });
    const report = core.call("report", { catalog: handle });
    await pause();
    return { handle, report, origins, sources, notes: fetched.flatMap((each) => each.notes) };
  }

  return { origins, catalog: read(), holders, loading };
}

async function free({ loading, catalog }: Entry): Promise<void> {
  loading.abort();
  const loaded = await catalog.catch(() => undefined);
  if (loaded) (await engine()).call("free", { handle: loaded.handle });
}

export function lease(basis: Basis, onProgress: Listener): Lease {
  const key = JSON.stringify([basis.origins.map((origin) => origin.key), basis.pins]);
  const entry = entries.get(key) ?? start(basis);
  const holder: Listener = (progress) => onProgress(progress);
  entries.set(key, entry);
  entry.holders.add(holder);
  return {
    catalog: entry.catalog,
    release() {
      if (!entry.holders.delete(holder) || entry.holders.size > 0) return;
      entries.delete(key);
      void free(entry);
    },
  };
}
