// The canvas against the pictures in look/. After a deliberate change, run it with KIVIEW_UPDATE=1 and look at them.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { needsChromium } from "../support/browser.mjs";
import { root } from "../support/data.mjs";
import { conv3dRoute, difference, idle, picture, useChromium } from "./harness.mjs";

const prefix = "data:image/png;base64,";
const shots = {
  "run-light": { address: `index.html#${conv3dRoute}`, width: 1280, colorScheme: "light" },
  "home-dark-narrow": { address: "index.html", width: 360, colorScheme: "dark" },
  "records-light-narrow": { address: "index.html#/records", width: 360, colorScheme: "light" },
  "versus-dark-tablet": {
    address: "index.html#/versus?a=interface:torch_compile_inductor&b=interface:torch_eager",
    width: 768,
    colorScheme: "dark",
  },
  "card-dark": { address: `embed.html?src=sample.jsonl#${conv3dRoute}`, width: 640, colorScheme: "dark" },
};

describe("the look", needsChromium, () => {
  const world = useChromium();

  for (const [name, { address, width, colorScheme }] of Object.entries(shots)) {
    test(name, async (t) => {
      const page = await world.page(t, { viewport: { width, height: 560 }, colorScheme });
      // Which runs are stale depends on the date.
      await page.clock.setFixedTime("2026-08-26");
      await page.goto(`${world.server.url}/viewer/${address}`);
      await idle(page);
      const [actual, path] = [await picture(page), join(root, "tests/browser/look", `${name}.png`)];
      if (process.env.KIVIEW_UPDATE) writeFileSync(path, actual.slice(prefix.length), "base64");
      const share = await difference(page, actual, prefix + readFileSync(path, "base64"));
      assert.ok(share < 0.0005, `${(share * 100).toFixed(2)}% of ${path} has changed`);
    });
  }
});
