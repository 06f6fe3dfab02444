// Everything is slow the first time: the engine compiles the wasm, the driver its shaders, and glyphs are drawn. So
// that no task blocks the page for long, a load does these things ahead, one at a time, on a page that nobody sees.
import type { Engine } from "../../engine.ts";
import { pause } from "../../pace.ts";
import type { Handle } from "../../protocol.ts";
import { drawAhead, drawnView, makeContext, paint, startFonts, startGraphics } from "./graphics.ts";

/** No element has this number. */
const view = 0;
/** Until then the engine's optimiser wants every core, and each step would take twice as long. */
const calmMilliseconds = 400;

let begun = false;

/** Stops once a real page is painted. */
async function inTasks(...steps: (() => unknown)[]): Promise<void> {
  for (const step of steps) {
    await pause();
    if ((drawnView() ?? view) !== view) return;
    await step();
  }
}

function build(core: Engine, catalog: Handle, route: string): void {
  core.call("page", { catalog, view, route, setting: { host: "app" } });
}

export function rehearsePage(core: Engine, catalog: Handle, route: string): void {
  build(core, catalog, route);
  core.call("dropView", { view });
}

export async function rehearseDrawing(core: Engine): Promise<void> {
  if (begun) return;
  begun = true;
  const request = { view, dark: false, top: 0, width: 640, height: 320, ratio: devicePixelRatio };
  await inTasks(
    makeContext,
    () => startFonts(core),
    () => startGraphics(core),
    () => new Promise((resolve) => setTimeout(resolve, calmMilliseconds)),
    // With nothing to show yet, this only sends the glyph atlas to the driver.
    () => drawAhead(core, request),
    () => build(core, 0, "/"),
    () => core.call("layout", { view, width: request.width }),
    async () => {
      await drawAhead(core, request);
      paint(core, document.createElement("canvas"), request);
    },
  );
}
