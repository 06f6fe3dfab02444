// Loads in Chromium, from a catalog's bytes to its verdict and first page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../support/browser.mjs";
import { exportPath, root } from "../support/data.mjs";
import { faults, listen, reply } from "../support/replay.mjs";
import { multiple } from "./copies.mjs";
import { contest, earlier, ms, printAgainstEarlier, printFigure, printLimit, times } from "./figures.mjs";
import { bundled } from "./probe.mjs";

const script = { "content-type": "text/javascript" };
const html =
  '<!doctype html><script type="module" src="kiview.js"></script><script type="module" src="/in-page.js"></script>';

const routesOf = (name, dist) => ({
  [`/${name}/`]: reply(200, html, { "content-type": "text/html" }),
  [`/${name}/kiview.js`]: reply(200, readFileSync(join(dist, "kiview.js")), script),
  [`/${name}/kiview.wasm`]: reply(200, readFileSync(join(dist, "kiview.wasm")), { "content-type": "application/wasm" }),
});

export async function inBrowser() {
  const routes = {
    ...routesOf("now", join(root, "dist")),
    ...(earlier && routesOf("earlier", earlier)),
    "/in-page.js": reply(200, readFileSync(await bundled("in-page.mjs", "browser")), script),
    "/export": reply(200, readFileSync(exportPath())),
    "/large": reply(200, readFileSync(await multiple(4))),
  };
  const server = await listen((request, response) => (routes[request.url] ?? faults.missing)(request, response));
  const browser = await launchChromium();
  const side = (build, who, file) => async () => {
    const page = await browser.newPage();
    await page.goto(new URL(`/${build}/`, server.url).href);
    // Opening a page keeps the browser's other processes busy for a second, on the same few cores.
    await page.waitForTimeout(1500);
    return page.evaluate((args) => window.measure(...args), [who, file]).finally(() => page.close());
  };
  try {
    const sides = [side("now", "kiview", "/export"), side("now", "baseline", "/export")];
    const [now, baseline, before] = await contest(
      7,
      ...sides,
      ...(earlier ? [side("earlier", "kiview", "/export")] : []),
    );
    const measure = `The export in Chromium ${browser.version().split(".")[0]}`;
    printAgainstEarlier(measure, ms, now.time, before?.time);
    const ratio = `${times(baseline.time / now.time)} as fast`;
    printFigure(`${measure}, against the baseline`, { ours: ms(now.time), baseline: ms(baseline.time), ratio });

    const [large] = await contest(5, side("now", "kiview", "/large"));
    printLimit(
      "Longest task while opening four times",
      (time) => (time === 0 ? "under 50 ms" : ms(time)),
      large.blocked,
      100,
    );
  } finally {
    await browser.close();
    server.close();
  }
}
