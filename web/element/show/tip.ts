// Exact values on hover or tap. A real link follows the pointer from mark to mark, so a click on a chart behaves as on
// any other link.
import { h, setPlace } from "./dom.ts";
import type { Target } from "./view-calls.ts";

const offset = 14;

export class Tip {
  readonly link = h("a", { class: "target", tabindex: "-1", "aria-hidden": "true", hidden: true });
  readonly node = h("div", { class: "tip", role: "tooltip", hidden: true });

  constructor(
    readonly stage: HTMLElement,
    readonly hit: (x: number, y: number) => Target | null,
    readonly href: (route: string) => string,
  ) {
    // A finger has no hover: its first tap shows the tip, and a second lands on the link.
    stage.addEventListener("pointermove", (event) => event.pointerType !== "touch" && this.#point(event));
    stage.addEventListener("click", (event) => event.target instanceof HTMLCanvasElement && this.#point(event));
    stage.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.hide());
    stage.addEventListener("pointercancel", () => this.hide());
  }

  hide(): void {
    this.link.hidden = this.node.hidden = true;
  }

  #point({ clientX, clientY }: MouseEvent): void {
    const box = this.stage.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    const target = this.hit(x, y);
    this.link.hidden = !target?.link.startsWith("/");
    this.node.hidden = !target?.tip;
    if (!target) return;
    this.link.dataset.link = target.link;
    this.link.href = this.href(target.link);
    setPlace(this.link, target);

    this.node.textContent = target.tip;
    const { offsetWidth: width, offsetHeight: height } = this.node;
    const below = y + offset + height < Math.min(box.height, innerHeight - box.top);
    const top = below ? y + offset : Math.max(y - offset - height, 0);
    setPlace(this.node, { x: Math.max(Math.min(x + offset, box.width - width - 4), 4), y: top, width, height });
  }
}
