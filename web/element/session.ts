// One element's records: those that it shows, and the load that may replace them.
import { type Engine, engine } from "../engine.ts";
import { type Progress, pause } from "../load.ts";
import type { Report } from "../protocol.ts";
import { type Catalog, type Lease, lease } from "./catalogs.ts";
import { makeContext, startGraphics } from "./graphics.ts";
import type { Basis } from "./origins.ts";

export interface SessionListener {
  /** Null as a load starts, and nothing as it ends. */
  progress(progress?: Progress | null): void;
  failed(error: unknown): void;
  /** A load is under way and the graphics have started: the time to do what the first page would otherwise wait for. */
  warmUp(core: Engine): void;
}

export const isAbort = (error: unknown): boolean => error instanceof DOMException && error.name === "AbortError";

interface Attempt {
  basis: Basis;
  stop(): void;
}

export class Session {
  core?: Engine;
  /** Absent while nothing is loaded. */
  catalog?: Catalog;
  /** Of `catalog`, or of what should be there once it can be loaded. */
  basis: Basis = { origins: [], pins: [] };
  #held?: Lease;
  #attempt?: Attempt;
  #latest: Promise<Report | null> = Promise.resolve(null);

  constructor(readonly listener: SessionListener) {}

  get loading(): boolean {
    return this.#attempt !== undefined;
  }

  /** What a further file or pin adds to. */
  get wanted(): Basis {
    return this.#attempt?.basis ?? this.basis;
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
   * Loads `basis` with the author's pins, `expect`, in place of any load under way. What is held stays until it
   * succeeds; then `swapped` runs before anything else can.
   */
  open(basis: Basis, expect: string[], swapped: () => void): Promise<Report | null> {
    const pinned = { ...basis, pins: [...expect, ...basis.pins] };
    const taken = basis.origins.length > 0 ? lease(pinned, (progress) => this.listener.progress(progress)) : undefined;
    this.cancel();
    const attempt: Attempt = { basis, stop() {} };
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
    const core = engine().then(async (started) => {
      this.core = started;
      if (!taken) return;
      // Now, while the records are on their way, rather than in the same task as the first page.
      for (const step of [makeContext, startGraphics, this.listener.warmUp]) {
        await pause();
        step(started);
      }
    });
    let catalog: Catalog | undefined;
    try {
      [, catalog] = await Promise.race([stopped, Promise.all([core, taken?.catalog])]);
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
    this.drop({ ...attempt.basis, origins: catalog?.origins ?? [] });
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

  /** Lets go of the records, which `basis` is to replace. */
  drop(basis: Basis): void {
    this.#held?.release();
    this.#held = this.catalog = undefined;
    this.basis = basis;
  }
}
