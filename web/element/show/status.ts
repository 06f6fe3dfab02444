// What the element says about itself: progress, a refusal, or a word that something was done.
import type { Progress } from "../../pace.ts";
import { button, h } from "./dom.ts";

const toastMilliseconds = 2000;

export class Status {
  readonly #doing = h("span", { class: "grow" });
  readonly #meter = h("progress", { "aria-label": "Progress" });
  readonly #progress = h("div", { class: "card row", hidden: true }, this.#doing, this.#meter);
  readonly #message = h("div", { role: "alert" });
  readonly #toast = h("div", { class: "toast", role: "status" });
  readonly node = h("div", { class: "status" }, this.#progress, this.#message, this.#toast);
  #timer?: ReturnType<typeof setTimeout>;

  constructor(cancel: () => void) {
    this.#progress.append(button("Cancel", cancel));
  }

  /** Null starts with nothing known yet, and nothing ends. */
  progress(progress?: Progress | null): void {
    this.#progress.hidden = progress === undefined;
    const reading = progress?.phase === "reading";
    this.#doing.textContent = progress ? (reading ? `Reading ${progress.name}` : "Checking the records") : "Opening";
    if (reading && progress.total) this.#meter.value = progress.loaded / progress.total;
    else this.#meter.removeAttribute("value");
  }

  /** Stays until it is dismissed or replaced. */
  say(tone: "bad" | "warning", title: string, text: string): void {
    const words = h("p", { class: "grow" }, h("strong", { class: tone }, title), " ", text);
    const dismiss = button("Dismiss", () => this.clear());
    this.#message.replaceChildren(h("div", { class: `card row edge-${tone}` }, words, dismiss));
  }

  clear(): void {
    this.#message.replaceChildren();
  }

  toast(text: string): void {
    clearTimeout(this.#timer);
    this.#toast.textContent = text;
    this.#timer = setTimeout(() => this.#toast.replaceChildren(), toastMilliseconds);
  }
}
