// What a host's readers download.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { root } from "../support/data.mjs";

const skip = process.env.KIVIEW_DEV ? "KIVIEW_DEV is set, so the wasm is not optimised" : false;
const gzipped = (name) => gzipSync(readFileSync(join(root, "dist", name)), { level: 9 }).length;

test("a widget's download is at most 600 KB gzipped", { skip }, (t) => {
  const bytes = gzipped("kiview.js") + gzipped("kiview.wasm");
  t.diagnostic(`it is ${Math.round(bytes / 1000)} KB`);
  assert.ok(bytes <= 600_000);
});
