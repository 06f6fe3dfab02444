// The inside of a <ki-view>: it joins the records to a route, and keeps the stage and the URL in step with them.
import { type Engine, RefusalError } from "../engine.ts";
import { prepareSearch } from "../load.ts";
import { type PassOptions, pause } from "../pace.ts";
import type { Page } from "../page.ts";
import type { Report, Setting } from "../protocol.ts";
import { defaultSite } from "../site.ts";
import { addressedList, addressedSetting, appAddress, writeAddress } from "./open/address.ts";
import { home } from "./open/home.ts";
import * as items from "./open/items.ts";
import { isAbort, Session } from "./open/session.ts";
import { keptKeys } from "./open/store.ts";
import { button, h } from "./show/dom.ts";
import { lendFonts } from "./show/graphics.ts";
import { rehearseDrawing, rehearsePage } from "./show/rehearsal.ts";
import { Stage } from "./show/stage.ts";
import { Status } from "./show/status.ts";

const pathOf = (route: string): string | undefined => route.split("?")[0];

export class Viewer {
  readonly session = new Session({
    progress: (progress) => {
      this.status.progress(progress);
      if (progress) this.#emit("progress", progress);
    },
    failed: (error) => {
      this.#report(error, "Not opened.");
      if (this.app && !this.page) this.#render();
    },
    waiting: (core) => void this.#warmUp(core).catch(() => {}),
    arriving: async (core, { handle }) => {
      if (!this.app || this.page) return;
      rehearsePage(core, handle, this.route);
      await pause();
    },
  });
  readonly status = new Status(() => this.#cancel());
  readonly stage = new Stage((route) => `${this.#hrefBase}#${route}`);
  readonly #fallback = h("slot");
  readonly #back = button("‹ Back", () => this.#goBack());
  readonly node = h("div", { class: "frame" }, this.status.node, this.#fallback, this.#back, this.stage.node);

  page: Page | null = null;
  setting: Omit<Setting, "host"> = {};
  /** Set while the viewer itself writes the route attribute. */
  reflecting = false;
  /** The routes that a widget's reader came by. The app has the browser's history. */
  #trail: string[] = [];
  #hrefBase = "";
  #task?: AbortController;
  #storing: Promise<unknown> = Promise.resolve();

  constructor(readonly host: HTMLElement) {
    this.#back.classList.add("back");
    this.#back.hidden = true;
  }

  get app(): boolean {
    return this.host.hasAttribute("app");
  }

  get route(): string {
    return this.host.getAttribute("route") || "/";
  }

  get site(): string {
    return this.#givenSite ?? defaultSite;
  }

  get #givenSite(): string | null {
    return this.host.getAttribute("site") || (this.app ? addressedSetting("site") : null);
  }

  get #expect(): string[] {
    return this.host.getAttribute("expect")?.match(/\S+/g) ?? [];
  }

  /** Loads what the URL or else `src` names. */
  start(): void {
    // The browser takes a while to open its storage, so that starts beside the load.
    if (this.app && !home.alone) this.#storing = keptKeys().catch(() => {});
    const list = this.app ? addressedList(this.site) : { items: [], pins: [] };
    const src = this.host.getAttribute("src");
    if (list.items.length === 0) {
      const given = src ? items.urlItem(src) : this.app && items.defaultItem(this.site);
      if (given) list.items.push(given);
    }
    this.restart(list);
  }

  /** Loads `list` for the author. Nothing of the old records stays, so their verdict is never seen under new terms. */
  restart(list: items.OpenList): void {
    this.status.clear();
    this.#trail = [];
    this.page = null;
    this.stage.clear();
    this.session.open(list, this.#expect, () => {
      this.#loaded();
      this.show();
    });
    this.session.drop(list);
  }

  /** Loads `list` for the reader, and then goes to `route`. If that fails, what was loaded stays. */
  open(list: items.OpenList, route?: string, replaceAddress = false): Promise<Report | null> {
    this.status.clear();
    const kept = this.session.list.items.some((old) => list.items.some(({ key }) => key === old.key));
    return this.session.open(list, this.#expect, () => {
      if (!kept) this.setting.collected = [];
      const from = this.route;
      this.setRoute(route ?? from);
      if (this.app) writeAddress(this.route, list, replaceAddress);
      this.#render();
      this.#arrive(from);
      this.#loaded();
    });
  }

  /** A reader's pin goes with the records that it matched. One that has matched nothing yet waits for the next. */
  replace(added: items.Item[], route?: string): Promise<Report | null> {
    const { catalog, wanted } = this.session;
    const waiting = !catalog || catalog.report.findings.some(({ code }) => code === "PIN_MISMATCH");
    return this.open({ items: added, pins: waiting ? wanted.pins : [] }, route);
  }

  add(added: items.Item[], route?: string): Promise<Report | null> {
    const { wanted, loading, catalog } = this.session;
    // An item that could not be loaded is not tried again.
    return this.open({ ...wanted, items: [...(loading || catalog ? wanted.items : []), ...added] }, route);
  }

  /** Lets go of everything but the list, from which `restart` brings it back. */
  stop(): void {
    const { wanted } = this.session;
    this.#task?.abort();
    this.session.cancel();
    this.session.drop(wanted);
    this.page = null;
    this.stage.clear();
  }

  setRoute(route: string): void {
    this.reflecting = true;
    if (route !== this.route) this.host.setAttribute("route", route);
    this.reflecting = false;
  }

  /** Follows a link. Typing in a field makes one step of history, not one a keystroke. */
  go(route: string, typing?: HTMLInputElement): void {
    const from = this.route;
    const replace = typing !== undefined && pathOf(route) === pathOf(from);
    this.setRoute(route);
    if (this.app) writeAddress(route, undefined, replace);
    else if (pathOf(route) !== pathOf(from)) this.#trail.push(from);
    this.show(typing);
    if (!typing) this.#arrive(from);
  }

  /** Shows the route. A run that is not there is fetched, unless the reader or the author has chosen the records. */
  show(typing?: HTMLInputElement): void {
    const { core, list, catalog, loading } = this.session;
    if (!core || (!this.page && loading) || (!this.app && !catalog && list.items.length > 0)) return;
    this.#render(typing);
    const unchosen = list.items.every((item) => items.isDefault(item) || items.isRun(item));
    const run = !this.page?.found && unchosen && !home.alone && core.call("route", { text: this.route }).run;
    if (!run || list.items.some(({ value }) => value === run.reference)) return;
    this.page = null;
    this.stage.clear();
    this.open({ ...list, items: [items.runItem(run.reference, run.serving, this.site)] }, undefined, true);
  }

  change(setting: Viewer["setting"]): void {
    Object.assign(this.setting, setting);
    if (this.page) this.#render();
  }

  /** The route for a link of the site or of kiview, an id or a digest. Any other address is a file's, and has none. */
  routeFor(text: string): string | null {
    return this.session.core?.call("route", { text, site: this.site }).route ?? null;
  }

  /** Shows why an action failed. A load has already said so itself. */
  attempt(action: unknown): void {
    Promise.resolve(action).catch(async (error) => {
      if (error !== (await this.session.ready().catch((refusal) => refusal))) this.#report(error, "Not done.");
    });
  }

  /** Runs another pass over the files, with progress and a way to cancel. */
  async busy<T>(work: (options: PassOptions) => Promise<T>): Promise<T> {
    this.#task?.abort();
    this.#task = new AbortController();
    try {
      return await work({ signal: this.#task.signal, onProgress: (progress) => this.status.progress(progress) });
    } finally {
      if (!this.session.loading) this.status.progress();
    }
  }

  async idle(): Promise<void> {
    do {
      await this.session.ready().catch(() => {});
      await Promise.all([this.#storing, this.stage.opened]);
    } while (this.session.loading);
    this.stage.settle();
  }

  async #warmUp(core: Engine): Promise<void> {
    await rehearseDrawing(core);
    await pause();
    if (this.app) lendFonts(core);
  }

  #render(typing?: HTMLInputElement): void {
    const { core, catalog, list } = this.session;
    if (!core || !this.host.isConnected) return;
    const previous = this.page?.route;
    const setting: Setting = {
      ...this.setting,
      host: this.app ? "app" : "widget",
      site: this.site,
      online: !home.alone,
    };
    const request = { catalog: catalog?.handle ?? 0, view: this.stage.view, route: this.route, setting };
    this.page = core.call("page", request) as Page;
    this.#hrefBase = this.app ? "" : appAddress({ ...list, pins: [...this.#expect, ...list.pins] }, this.#givenSite);
    this.#fallback.hidden = true;
    this.#back.hidden = this.#trail.length === 0;
    this.stage.show(core, this.page, typing);
    if (this.app) document.title = `${this.page.title} · kiview`;
    if (previous !== undefined && previous !== this.page.route) this.#emit("navigate", { route: this.route });
  }

  /** Another page starts at its top, with the focus there. Another state of the same page stays put. */
  #arrive(from: string): void {
    if (pathOf(from) === pathOf(this.route)) return;
    if (this.host.getBoundingClientRect().top < 0) this.host.scrollIntoView();
    if (this.app || this.host.matches(":focus-within")) this.stage.focus(".title");
    this.stage.settle();
  }

  #goBack(): void {
    const from = this.route;
    this.setRoute(this.#trail.pop() ?? from);
    this.stage.focus(".title");
    this.show();
    this.#arrive(from);
  }

  #loaded(): void {
    const { catalog } = this.session;
    this.#task?.abort();
    if (this.app) this.#storing = this.#store().catch(() => {});
    if (!catalog) return;
    const current = () => this.session.catalog === catalog;

    if (catalog.notes.length > 0) this.status.say("warning", "Incomplete.", catalog.notes.join(" "));
    // After the page is shown, so that a listener finds it.
    queueMicrotask(async () => {
      if (current()) this.#emit("load", catalog.report);
      await Promise.allSettled([this.stage.opened, this.#storing]);
      await pause();
      if (this.app) await prepareSearch(catalog.handle, current);
    });
  }

  async #store(): Promise<void> {
    const { catalog } = this.session;
    await pause();
    for (const item of catalog?.items ?? []) {
      // A published catalog that fails its checks is fetched again next time.
      if (item.name !== "published" || catalog?.report.verdict !== "failed") await item.store?.();
    }
    const stored = !home.alone && (await keptKeys()).includes(items.publishedKey(this.site));
    if (stored !== (this.setting.stored ?? false)) this.change({ stored });
  }

  #cancel(): void {
    this.#task?.abort();
    this.session.cancel();
    if (this.page) return;
    if (this.app) this.#render();
    else this.status.say("warning", "Cancelled.", "Nothing was checked.");
  }

  #report(error: unknown, title: string): void {
    if (isAbort(error)) return;
    const { message, file, line } = error instanceof RefusalError ? error : new RefusalError(String(error));
    this.status.say("bad", title, message);
    this.#emit("error", { message, file, line });
  }

  #emit(name: string, detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(`kiview-${name}`, { detail, bubbles: true, composed: true }));
  }
}
