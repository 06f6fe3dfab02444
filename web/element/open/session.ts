// One element's records: those that it shows, and the load that may replace them.
import { type Engine, engine } from "../../engine.ts";
import type { Progress } from "../../pace.ts";
import type { Report } from "../../protocol.ts";
import { type Catalog, type Lease, lease } from "./catalogs.ts";
import type { OpenList } from "./items.ts";

export interface SessionListener {
  /** Null as a load starts, and nothing as it ends. */
  progress(progress?: Progress | null): void;
  failed(error: unknown): void;
  /** The engine is there before the records are. */
  waiting(core: Engine): void;
  /** The records are checked, and will be shown once this is done. */
  arriving(core: Engine, catalog: Catalog): Promise<void>;
}

export const isAbort = (error: unknown): boolean => error instanceof DOMException && error.name === "AbortError";

interface Attempt {
  list: OpenList;
  stop(): void;
}

export class Session {
  core?: Engine;
  /** Absent while nothing is loaded. */
  catalog?: Catalog;
  /** Of `catalog`, or of what should be there once it can be loaded. */
  list: OpenList = { items: [], pins: [] };
  #held?: Lease;
  #attempt?: Attempt;
  #latest: Promise<Report | null> = Promise.resolve(null);

  constructor(readonly listener: SessionListener) {}

  get loading(): boolean {
    return this.#attempt !== undefined;
  }

  /** What a further file or pin adds to. */
  get wanted(): OpenList {
    return this.#attempt?.list ?? this.list;
  }

  /** The outcome of the newest load, even if that begins after this is asked for. */
  async ready(): Promise<Report | null> {
    for (let awaited: unknown; awaited !== this.#latest; ) {
      awaited = this.#latest;
      await this.#latest.catch(() => {});
    }
    return this.#latest;
  }

  /**
   * Loads `list` with the author's pins, `expect`, in place of any load under way. What is held stays until it
   * succeeds; then `swapped` runs before anything else can.
   */
  open(list: OpenList, expect: string[], swapped: () => void): Promise<Report | null> {
    const pinned = { ...list, pins: [...expect, ...list.pins] };
    const taken = list.items.length > 0 ? lease(pinned, (progress) => this.listener.progress(progress)) : undefined;
    this.cancel();
    const attempt: Attempt = { list, stop() {} };
    const stopped = new Promise<never>((_, reject) => {
      attempt.stop = () => {
        taken?.release();
        reject(new DOMException("The load was cancelled.", "AbortError"));
      };
    });
    this.#attempt = attempt;
    if (taken) this.listener.progress(null);
    this.#latest = this.#finish(attempt, taken, stopped, swapped);
    this.#latest.catch(() => {});
    return this.#latest;
  }

  async #finish(attempt: Attempt, taken: Lease | undefined, stopped: Promise<never>, swapped: () => void) {
    const core = engine().then((started) => {
      this.core = started;
      if (taken) this.listener.waiting(started);
      return started;
    });
    let catalog: Catalog | undefined;
    try {
      const [started, loaded] = await Promise.race([stopped, Promise.all([core, taken?.catalog])]);
      catalog = loaded;
      if (catalog && this.#attempt === attempt) await this.listener.arriving(started, catalog);
      if (this.#attempt !== attempt) await stopped;
    } catch (error) {
      // The app can say more than the refusal alone once the engine is there to make its page.
      await core.catch(() => {});
      if (this.#attempt === attempt) {
        this.cancel();
        this.listener.failed(error);
      }
      throw error;
    }
    this.#attempt = undefined;
    this.listener.progress();
    this.drop({ ...attempt.list, items: catalog?.items ?? [] });
    this.#held = taken;
    this.catalog = catalog;
    swapped();
    return catalog?.report ?? null;
  }

  cancel(): void {
    this.#attempt?.stop();
    this.#attempt = undefined;
    this.listener.progress();
  }

  /** Lets go of the records, which `list` is to replace. */
  drop(list: OpenList): void {
    this.#held?.release();
    this.#held = this.catalog = undefined;
    this.list = list;
  }
}
