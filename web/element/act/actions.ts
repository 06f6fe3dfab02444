// What a page's actions do.
import { RefusalError } from "../../engine.ts";
import { evidencePage } from "../../evidence.ts";
import { type Evidence, extract } from "../../extract.ts";
import type { InputFile } from "../../file.ts";
import type { Action, SaveFormat } from "../../page.ts";
import { oneFileViewer } from "../open/home.ts";
import * as items from "../open/items.ts";
import { forget } from "../open/store.ts";
import type { Viewer } from "../viewer.ts";
import { showEmbed } from "./embed.ts";
import { pick } from "./intake.ts";
import { copy, save, savePng, withExtension } from "./saving.ts";

type Verb = Action["verb"];
type ActionOf<V extends Verb> = Action & { verb: V };

async function evidenceOf(viewer: Viewer): Promise<Evidence> {
  const { catalog } = viewer.session;
  if (!catalog) throw new RefusalError("nothing is loaded");
  return viewer.busy((options) => extract(catalog.handle, viewer.route, catalog.files, options));
}

async function saveAs(viewer: Viewer, format: SaveFormat, block?: string): Promise<void> {
  if (format === "evidence") return save(await evidenceOf(viewer));
  if (format === "evidence-html") {
    const [html, evidence] = await Promise.all([oneFileViewer(), evidenceOf(viewer)]);
    const fileName = withExtension(evidence.fileName, ".html");
    return save({
      text: [...evidencePage(html, evidence.route, [evidence.text])].join(""),
      fileName,
      mediaType: "text/html",
    });
  }
  const { core, catalog } = viewer.session;
  const request = { catalog: catalog?.handle ?? 0, route: viewer.route, site: viewer.site, block };
  const file = core?.call("export", { ...request, format: format === "png" ? "svg" : format });
  if (file) await (format === "png" ? savePng : save)(file);
}

/** Opens files on the home page, or adds them to what is loaded. */
export async function openFiles(
  viewer: Viewer,
  given: InputFile[] | Promise<InputFile[]>,
  add: boolean,
): Promise<void> {
  const files = await given;
  const route = add && viewer.route.startsWith("/changes") ? "/changes" : "/";
  if (files.length > 0) await viewer[add ? "add" : "replace"]([items.filesItem(files)], route);
}

/** Goes to the record that a link, id or digest names, or else opens the text as an address. */
export function openAddress(viewer: Viewer, text: string): unknown {
  const route = viewer.routeFor(text);
  return route ? viewer.go(route) : viewer.replace([items.unshared(items.urlItem(text))], "/");
}

function setPins(viewer: Viewer, pins: string[]) {
  return viewer.open({ ...viewer.session.wanted, pins: [...new Set(pins)] });
}

const actions: { [V in Verb]: (viewer: Viewer, action: ActionOf<V>) => unknown } = {
  async copy(viewer, { text }) {
    await copy(text);
    viewer.status.toast("Copied");
  },
  save: (viewer, { format, block }) => saveAs(viewer, format, block || undefined),
  embed: async (viewer) => showEmbed(viewer.node, await evidenceOf(viewer)),

  pick: (viewer, { add }) => openFiles(viewer, pick(false), add),
  "pick-folder": (viewer) => openFiles(viewer, pick(true), false),
  open: (viewer, { text }) => openAddress(viewer, text),
  sample: (viewer) => viewer.replace([items.sampleItem()], "/"),
  tour: (viewer) => viewer.replace([items.tourItem()], "/"),
  pin: (viewer, { text }) => setPins(viewer, [...viewer.session.wanted.pins, text]),
  unpin: (viewer) => setPins(viewer, []),

  published(viewer) {
    // A fetched run stays, on its page, for the export to complete its chain.
    const runs = viewer.session.list.items.filter(items.isRun);
    return viewer.replace([items.publishedItem(viewer.site), ...runs], viewer.route === "/open" ? "/" : undefined);
  },
  async "forget-published"(viewer) {
    await forget(items.publishedKey(viewer.site));
    viewer.change({ stored: false });
    viewer.status.toast("Removed from this browser");
  },
  "fetch-run"(viewer, { reference, serving }) {
    const run = items.runItem(reference, serving || null, viewer.site);
    return viewer.add([run], viewer.routeFor(reference) ?? undefined);
  },
  "fetch-source": (viewer, { slug }) => viewer.add([items.sourceCodeItem(slug, viewer.site)]),

  collect(viewer, { run }) {
    const collected = new Set(viewer.setting.collected);
    if (!collected.delete(run)) collected.add(run);
    viewer.change({ collected: [...collected] });
  },
  uncollect: (viewer) => viewer.change({ collected: [] }),
  expand: (viewer) => viewer.change({ expanded: true }),
  collapse: (viewer) => viewer.change({ expanded: false }),
  "text-view"(viewer) {
    viewer.stage.textView = !viewer.stage.textView;
    viewer.change({});
    viewer.stage.focus('[data-link="do:text-view"]')?.scrollIntoView({ block: "nearest" });
  },
};

export async function act<V extends Verb>(viewer: Viewer, action: ActionOf<V>): Promise<void> {
  const verb: V = action.verb;
  await actions[verb](viewer, action);
}
