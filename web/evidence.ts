// An evidence page is the one-file viewer with records and a route in it. core/input/html.hpp reads the same tag.
import type { Evidence } from "./extract.ts";

const recordsId = "kiview-records";
const routeId = "kiview-route";

/** In JSON a "<" can only be in a string, where its escape means the same and cannot end a script element. */
const inert = (json: string): string => json.replaceAll("<", "\\u003c");

/** In pieces, as the records come. `viewer` is the text of kiview.html. */
export function* evidencePage(viewer: string, route: string, records: Iterable<string>): Generator<string> {
  const inBody = viewer.indexOf("<body>") + "<body>".length;
  yield viewer.slice(0, inBody);
  yield `<script type="application/json" id="${routeId}">${inert(JSON.stringify(route))}</script>`;
  yield `<script type="application/x-ndjson" id="${recordsId}">`;
  for (const piece of records) yield inert(piece);
  yield `</script>${viewer.slice(inBody)}`;
}

/** Takes the records and the route out of a document, if it is an evidence page. That leaves the plain viewer. */
export function takeEvidence(page: Document): Pick<Evidence, "text" | "route"> | undefined {
  const [text, route] = [recordsId, routeId].map((id) => {
    const element = page.getElementById(id);
    element?.remove();
    return element?.textContent;
  });
  return text ? { text, route: route ? JSON.parse(route) : "/" } : undefined;
}
