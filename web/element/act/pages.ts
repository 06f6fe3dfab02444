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

async function digestOf(text: string, { core }: Judged): Promise<string> {
  const catalog = await load([fromBlob(new Blob([text]))]);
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
  const text = [...evidencePage(html, evidence.route, [evidence.text])].join("");
  // A page cannot hash the file that it is in, only the records that it carries.
  const inPage = await digestOf(inert(evidence.text), catalogOf(viewer));
  const ofFile = await digestOf(text, catalogOf(viewer));
  const pins = `Inside the saved page, its records can be pinned by ${inPage}. In the reader's own kiview, pin the file by ${ofFile}.`;
  save({ text, fileName: withExtension(evidence.fileName, ".html"), mediaType: "text/html" });
  viewer.status.offer(`${pins} Send them by another way.`, {
    label: "Copy both",
    run: () => viewer.attempt(copy(pins).then(() => viewer.status.toast("Copied"))),
  });
}
