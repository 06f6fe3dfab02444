// The <ki-view> element: its public interface and its life in the document. docs/embedding.md describes it.

import { toFile } from "../file.ts";
import type { Progress } from "../pace.ts";
import type { Page } from "../page.ts";
import type { Refusal, Report } from "../protocol.ts";
import { wireApp, wireControls } from "./act/controls.ts";
import { addressedRoute, addressedSetting, writeAddress } from "./open/address.ts";
import { filesItem, isRun, unshared, urlItem } from "./open/items.ts";
import { trapEvents } from "./open/traps.ts";
import styles from "./styles.css";
import { Viewer } from "./viewer.ts";

export interface KiViewEventMap {
  "kiview-progress": CustomEvent<Progress>;
  "kiview-load": CustomEvent<Report>;
  "kiview-navigate": CustomEvent<{ route: string }>;
  "kiview-error": CustomEvent<Refusal>;
}

/** A server that renders pages has no elements, but may still import this. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? class {};

let sheet: CSSStyleSheet | undefined;

function sharedSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
  }
  return sheet;
}

export class KiView extends Base {
  static readonly observedAttributes = ["src", "route", "expect", "theme", "site", "app"];

  /** The address of the records. Without it, a run's route is fetched from `site`. */
  declare src: string | null;
  /** The page to show. It follows the reader. */
  declare route: string | null;
  /** Pins, separated by spaces: the SHA-256 of the file, or the digest of a manifest. */
  declare expect: string | null;
  declare theme: "auto" | "light" | "dark" | null;
  declare site: string | null;
  /** Adds navigation, and takes over the URL. */
  declare app: boolean;

  static {
    for (const name of KiView.observedAttributes) {
      Object.defineProperty(KiView.prototype, name, {
        get(this: KiView) {
          return name === "app" ? this.hasAttribute(name) : this.getAttribute(name);
        },
        set(this: KiView, value: string | boolean | null | undefined) {
          if (typeof value === "string") this.setAttribute(name, value);
          else this.toggleAttribute(name, Boolean(value));
        },
      });
    }
  }

  readonly #viewer = new Viewer(this);
  readonly #darkScheme = matchMedia("(prefers-color-scheme: dark)");
  /** There while the element is in a document. */
  #life?: AbortController;
  /** The attributes name records that have not been asked for yet. */
  #unstarted = true;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sharedSheet()];
    root.append(this.#viewer.node);
    wireControls(this.#viewer);
  }

  /** The current load's report, or null with nothing to load. It rejects where the command line would exit with 2. */
  get ready(): Promise<Report | null> {
    return this.#viewer.session.ready();
  }

  /** The report on the records that are shown. */
  get report(): Report | null {
    return this.#viewer.session.catalog?.report ?? null;
  }

  /** The model of the page that is shown. */
  get page(): Page | null {
    return this.#viewer.page;
  }

  /** Replaces the records, or adds to them. A string is a URL. If it rejects, the records stay as they were. */
  async load(
    input: Blob | ArrayBuffer | ArrayBufferView | URL | string,
    options: { add?: boolean } = {},
  ): Promise<Report> {
    this.#unstarted = false;
    const isUrl = typeof input === "string" || input instanceof URL;
    const item = isUrl ? unshared(urlItem(String(input))) : filesItem([toFile(input)]);
    return (await this.#viewer.load(item, options.add ?? false)) as Report;
  }

  /** Resolves when nothing is left to load or draw. */
  idle(): Promise<void> {
    return this.#viewer.idle();
  }

  connectedCallback(): void {
    if (this.#life) return;
    this.#adoptEarlyProperties();
    this.#wire();
    const viewer = this.#viewer;
    if (this.#unstarted) viewer.start();
    else if (viewer.session.catalog) viewer.show();
    else if (!viewer.session.loading) viewer.restart(viewer.session.list);
    this.#unstarted = false;
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back before this runs, and keeps its records.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#life?.abort();
      this.#life = undefined;
      this.#viewer.stop();
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    const viewer = this.#viewer;
    if (old === value || viewer.router.reflecting) return;
    if (!this.#life) {
      if (name === "src") this.#unstarted = true;
      if (name === "expect") viewer.stop();
      return;
    }
    const fetchesRun = viewer.session.wanted.some(isRun);
    if (name === "theme") {
      this.#applyTheme();
    } else if (name === "expect") {
      viewer.restart(viewer.session.wanted);
    } else if (name === "src" || (name === "site" && fetchesRun)) {
      if (viewer.app) writeAddress(viewer.route, [], false);
      viewer.start();
    } else if (name === "route") {
      if (viewer.app) writeAddress(viewer.route, undefined, false);
      if (fetchesRun && viewer.session.loading) viewer.start();
      else viewer.show();
    } else {
      this.#wire();
      viewer.change({});
    }
  }

  /** A property set before the element was defined hides its accessor. */
  #adoptEarlyProperties(): void {
    for (const name of KiView.observedAttributes.filter((each) => Object.hasOwn(this, each))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  #wire(): void {
    this.#life?.abort();
    this.#life = new AbortController();
    const { signal } = this.#life;
    this.#viewer.stage.watch(signal);
    trapEvents.addEventListener("trap", () => this.#viewer.recover(), { signal });
    this.#darkScheme.addEventListener("change", () => this.#applyTheme(), { signal });
    this.#applyTheme();
    if (!this.app) return;
    this.#viewer.router.route = addressedRoute() ?? this.#viewer.route;
    if (this.#viewer.route !== "/") writeAddress(this.#viewer.route, undefined, true);
    wireApp(this.#viewer, signal);
  }

  #applyTheme(): void {
    const theme = this.theme ?? (this.app ? addressedSetting("theme") : null);
    const dark = theme === "dark" || (theme !== "light" && this.#darkScheme.matches);
    this.#viewer.node.classList.toggle("dark", dark);
    this.#viewer.stage.dark = dark;
  }
}
