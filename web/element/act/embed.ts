// The dialog behind "Embed": a page's evidence file, and markup that pins it.
import type { Evidence } from "../../extract.ts";
import { button, h } from "../show/dom.ts";
import { copy, save } from "./saving.ts";

/** An element's markup, with its attribute values escaped as a browser would. */
const tag = (name: string, attributes: Record<string, string>): string => {
  const escaped = (value: string) => value.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
  const list = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value)}"`);
  return `<${name}${list.join("")}></${name}>`;
};

function snippet(label: string, text: string) {
  const done = h("span", { role: "status", class: "dim" });
  const say = (word: string) => () => done.replaceChildren(` ${word}`);
  const copying = button(`Copy the ${label}`, () => copy(text).then(say("Copied"), say("Select the text to copy it")));
  return [h("pre", { class: "card mono" }, text), h("p", {}, copying, done)];
}

export function showEmbed(parent: Node, evidence: Evidence): void {
  const { fileName: src, route, digest: expect } = evidence;
  const script = tag("script", { type: "module", src: "kiview.js" });
  const address = `embed.html?src=${encodeURIComponent(src)}&expect=${expect}#${route}`;
  const frame = tag("iframe", { src: address, title: "Benchmark result", width: "720", height: "480" });
  const dialog = h("dialog", { "aria-label": "Embed this page" });
  dialog.append(
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, "Embed this page"),
      button("Close", () => dialog.close()),
    ),
    h("p", {}, "Put this page's records on your site, beside kiview.js and kiview.wasm from the package."),
    h(
      "p",
      {},
      button(`Save ${src}`, () => save(evidence)),
    ),
    h("p", {}, "The snippet pins that file's SHA-256, so each reader's browser checks the names and the rank too."),
    ...snippet("snippet", `${script}\n${tag("ki-view", { src, route, expect })}`),
    h("p", {}, "Where scripts are not allowed, serve the package's dist folder with the file in it, and use a frame."),
    ...snippet("frame", frame),
  );
  dialog.addEventListener("close", () => dialog.remove());
  parent.appendChild(dialog).showModal();
}
