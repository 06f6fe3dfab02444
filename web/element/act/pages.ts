// Saving a page of the viewer: as the records behind it, or as one HTML file.
import { RefusalError } from "../../engine.ts";
import { evidencePage, inert, pageOfFiles } from "../../evidence.ts";
import { type Evidence, extract } from "../../extract.ts";
import { fromBlob } from "../../file.ts";
import { load } from "../../load.ts";
import type { Judged } from "../open/assemble.ts";
import { oneFileViewer } from "../open/home.ts";
import type { Viewer } from "../viewer.ts";
import { copy, save, withExtension } from "./saving.ts";

/** With all that the page chose for itself, such as the sides of a comparison. */
export const shownRoute = (viewer: Viewer): string => viewer.page?.route ?? viewer.route;

function catalogOf({ session }: Viewer): Judged {
  if (!session.catalog) throw new RefusalError("nothing is loaded");
  return session.catalog;
}

export function evidenceOf(viewer: Viewer): Promise<Evidence> {
  const { handle, files } = catalogOf(viewer);
  return viewer.busy((options) => extract(handle, viewer.route, files, options));
}

/** Of the records as the saved page will read them. */
async function digestInPage({ core }: Judged, { text }: Evidence): Promise<string> {
  const catalog = await load([fromBlob(new Blob([inert(text)]))]);
  const { digest } = core.call("inspect", { catalog, firstFile: 0, files: 1 });
  core.call("free", { handle: catalog });
  return digest;
}

/** Evidence is one file, and so has no older and newer. A comparison takes its files along as they are. */
async function saveComparison(viewer: Viewer): Promise<void> {
  const { files, inputs } = catalogOf(viewer);
  const text = await pageOfFiles(await oneFileViewer(), shownRoute(viewer), files, inputs);
  save({ text, fileName: "changes.html", mediaType: "text/html" });
  viewer.status.offer(`The saved page holds all ${files.length} open files whole. Each can be pinned by its SHA-256.`);
}

export async function savePage(viewer: Viewer): Promise<void> {
  if (viewer.page?.section === "changes") return saveComparison(viewer);
  const [html, evidence] = await Promise.all([oneFileViewer(), evidenceOf(viewer)]);
  const digest = await digestInPage(catalogOf(viewer), evidence);
  const text = [...evidencePage(html, evidence.route, [evidence.text])].join("");
  save({ text, fileName: withExtension(evidence.fileName, ".html"), mediaType: "text/html" });
  viewer.status.offer(`In the saved page, its records can be pinned by ${digest}. Send that by another way.`, {
    label: "Copy the digest",
    run: () => viewer.attempt(copy(digest).then(() => viewer.status.toast("Copied"))),
  });
}
