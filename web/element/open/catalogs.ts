// Loads catalogs, and shares each among the elements that have the same list. The last to let go frees it.
import { engine } from "../../engine.ts";
import type { InputFile } from "../../file.ts";
import { load } from "../../load.ts";
import { type Progress, pause } from "../../pace.ts";
import type { Handle, Report } from "../../protocol.ts";
import type { Item, OpenList } from "./items.ts";

export interface Catalog {
  handle: Handle;
  report: Report;
  items: Item[];
  files: InputFile[];
  /** What could not be fetched, though the rest could. */
  notes: string[];
}

export interface Lease {
  catalog: Promise<Catalog>;
  /** May be called more than once. */
  release(): void;
}

type Listener = (progress: Progress) => void;

interface Shared {
  items: Item[];
  catalog: Promise<Catalog>;
  holders: Set<Listener>;
  loading: AbortController;
}

const catalogs = new Map<string, Shared>();

function start({ items: wanted, pins }: OpenList): Shared {
  // An item that another catalog uses is fetched for that one, and then read again from memory.
  const others: Promise<unknown>[] = [];
  const items = wanted.map((item) => {
    const same = ({ key }: Item) => key === item.key;
    const other = [...catalogs.values()].findLast((shared) => shared.items.some(same));
    if (other) others.push(other.catalog);
    return other?.items.find(same) ?? item;
  });
  const holders = new Set<Listener>();
  const loading = new AbortController();
  const { signal } = loading;

  async function read(): Promise<Catalog> {
    await Promise.allSettled(others);
    signal.throwIfAborted();
    const fetched = await Promise.all(items.map((item) => item.gather(signal)));
    const files = fetched.flatMap((each) => each.files);
    const onProgress = (progress: Progress) => {
      for (const holder of holders) holder(progress);
    };
    const handle = await load(files, { pins, pinnable: true, signal, onProgress });
    const core = await engine();
    // The first slice lists the operations, which most pages need. It is kept out of the first page's task.
    await pause();
    core.call("prepare", { catalog: handle });
    const report = core.call("report", { catalog: handle });
    await pause();
    return { handle, report, items, files, notes: fetched.flatMap((each) => each.notes) };
  }

  return { items, catalog: read(), holders, loading };
}

async function free({ loading, catalog }: Shared): Promise<void> {
  loading.abort();
  const loaded = await catalog.catch(() => undefined);
  if (loaded) (await engine()).call("free", { handle: loaded.handle });
}

export function lease(list: OpenList, onProgress: Listener): Lease {
  const key = JSON.stringify([list.items.map((item) => item.key), list.pins]);
  const shared = catalogs.get(key) ?? start(list);
  const holder: Listener = (progress) => onProgress(progress);
  catalogs.set(key, shared);
  shared.holders.add(holder);
  return {
    catalog: shared.catalog,
    release() {
      if (!shared.holders.delete(holder) || shared.holders.size > 0) return;
      catalogs.delete(key);
      void free(shared);
    },
  };
}
