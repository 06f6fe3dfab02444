// The one WebGL context of a page. Browsers allow few, so every element paints here and takes a copy.
import type { Engine } from "../engine.ts";
import type { Calls } from "../protocol.ts";
import { Glyphs } from "./glyphs.ts";

let surface: OffscreenCanvas | undefined;
let fonts: Calls["startGraphics"][1] = [];
let unsupported = false;

/** Fires `lost` when the context is, after which everything on screen must be painted again. */
export const graphicsEvents = new EventTarget();

/** Whether pages can be painted. It makes the context on first use, and another after a loss. */
export function startGraphics(core: Engine): boolean {
  if (core.module.gl && !core.module.gl.isContextLost()) return true;
  if (unsupported || typeof OffscreenCanvas === "undefined") return false;
  surface = new OffscreenCanvas(1, 1);
  const gl = surface.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  unsupported = !gl;
  if (!gl) return false;
  surface.addEventListener("webglcontextlost", () => graphicsEvents.dispatchEvent(new Event("lost")));
  core.module.gl = gl;
  core.module.glyphs ??= new Glyphs();
  fonts = core.call("startGraphics", {});
  gl.flush();
  return true;
}

/** Resizes `canvas` to the window and paints that part of a view on it. */
export function paint(core: Engine, canvas: HTMLCanvasElement, request: Calls["paint"][0]): void {
  if (!startGraphics(core) || !surface) return;
  const { width, height } = request;
  for (const each of [surface, canvas]) {
    if (each.width !== width || each.height !== height) Object.assign(each, { width, height });
  }
  core.call("paint", request);
  canvas.getContext("2d", { alpha: false })?.drawImage(surface, 0, 0);
}

/** Lets the app's HTML use the embedded fonts. A widget does without, since fonts belong to the whole document. */
export function lendFonts(core: Engine): void {
  const faces = [
    ["kiview Inter", "400"],
    ["kiview Inter", "600"],
    ["kiview Mono", "400"],
  ] as const;
  for (const [family, weight] of faces) {
    const file = fonts.shift();
    if (!file) return;
    document.fonts.add(
      new FontFace(family, core.module.HEAPU8.slice(file.address, file.address + file.size), { weight }),
    );
  }
}
