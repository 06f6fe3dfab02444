// An evidence page is the one-file viewer with records and a route in it. core/input/html.hpp reads the same tag.
import { blobOf, fromBlob, type InputFile, inputNumbers } from "./file.ts";

const recordsId = "kiview-records";
const routeId = "kiview-route";
const filesId = "kiview-files";

/** In JSON a "<" can only be in a string, where its escape means the same and cannot end a script element. */
export const inert = (json: string): string => json.replaceAll("<", "\\u003c");

const jsonScript = (id: string, value: unknown): string =>
  `<script type="application/json" id="${id}">${inert(JSON.stringify(value))}</script>`;

/** `viewer`, which is the text of kiview.html, before and after the place for its contents. */
function halves(viewer: string): [string, string] {
  const inBody = viewer.indexOf("<body>") + "<body>".length;
  return [viewer.slice(0, inBody), viewer.slice(inBody)];
}

/** In pieces, as the records come. */
export function* evidencePage(viewer: string, route: string, records: Iterable<string>): Generator<string> {
  const [before, after] = halves(viewer);
  yield before;
  yield jsonScript(routeId, route);
  yield `<script type="application/x-ndjson" id="${recordsId}">`;
  for (const piece of records) yield inert(piece);
  yield `</script>${after}`;
}

interface Enclosed extends Pick<InputFile, "name" | "input" | "requested"> {
  base64: string;
}

function encode(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export function decode(base64: string): Blob {
  const text = atob(base64);
  return new Blob([new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))]);
}

/** A page that carries whole files, byte for byte, in place of evidence. `inputs` has a number for each. */
export async function pageOfFiles(
  viewer: string,
  route: string,
  files: InputFile[],
  inputs: number[],
): Promise<string> {
  const enclosed: Enclosed[] = [];
  for (const [place, file] of files.entries()) {
    const { name, requested } = file;
    enclosed.push({ name, input: inputs[place], requested, base64: await encode(await blobOf(file)) });
  }
  const [before, after] = halves(viewer);
  return before + jsonScript(routeId, route) + jsonScript(filesId, enclosed) + after;
}

function unpacked(enclosed: Enclosed[]): InputFile[] {
  const inputs = inputNumbers(enclosed);
  return enclosed.map(({ name, requested, base64 }, place) =>
    fromBlob(decode(base64), { name, requested, input: inputs[place] }),
  );
}

/**
 * Takes the route and the files out of a document, if it has any. That leaves the plain viewer. The reader named none
 * of those files, so they are as in a folder: a latest.json among them is the sender's word, and pins nothing.
 */
export function takeContents(page: Document): { route: string; files: InputFile[] } {
  const [route, records, enclosed] = [routeId, recordsId, filesId].map((id) => {
    const element = page.getElementById(id);
    element?.remove();
    return element?.textContent;
  });
  const files = records
    ? [fromBlob(new Blob([records]), { name: "the records in this page" })]
    : unpacked(JSON.parse(enclosed || "[]"));
  return { route: route ? JSON.parse(route) : "/", files: files.map((file) => ({ ...file, inFolder: true })) };
}
