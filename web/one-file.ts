// Unpacks the one-file viewer, which tools/one-file.ts packed.
import { provideWasm } from "./engine.ts";
import { takeEvidence } from "./evidence.ts";

function inflate(base64: string): Promise<ArrayBuffer> {
  const gzip = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Call it before anything changes the document. It gives the engine its wasm, and returns the records that the file
 * carries, if any, and `viewer`, the text of the file without them, from which more evidence pages can be made.
 */
export function unpack() {
  const packed = document.getElementById("kiview-wasm")?.textContent ?? "";
  provideWasm(() => inflate(packed));
  const evidence = takeEvidence(document);
  return { evidence, viewer: `<!doctype html>\n${document.documentElement.outerHTML}` };
}
