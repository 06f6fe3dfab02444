// `verify()` under Node: its inputs, progress, cancelling, and what a failure leaves behind.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { RefusalError, verify } from "kiview/verify";
import { sample, sha256 } from "../support/data.mjs";
import { listen, reply } from "../support/replay.mjs";

const bytes = readFileSync(sample);

test("bytes, a view into them, a Blob, a URL and a list give one report", async (t) => {
  const server = await listen(reply(200, bytes));
  t.after(server.close);
  const padded = new Uint8Array([0, ...bytes, 0]);
  const halfway = bytes.indexOf("\n", bytes.length / 2) + 1;
  const inputs = [
    new Uint8Array(bytes).buffer,
    new DataView(padded.buffer, 1, bytes.length),
    new Blob([bytes]),
    new URL(server.url),
    [bytes.subarray(0, halfway), bytes.subarray(halfway)],
  ];
  const report = await verify(bytes);
  assert.equal(report.verdict, "verified");
  for (const input of inputs) assert.deepEqual(await verify(input), report);
});

test("loads that run at once keep their own records and pins", async () => {
  const reports = await Promise.all([sha256(bytes), "0".repeat(64), []].map((expect) => verify(bytes, { expect })));
  assert.deepEqual(
    reports.map(({ verdict, pinned }) => `${verdict} ${pinned}`),
    ["verified true", "failed false", "verified false"],
  );
});

test("progress runs from nothing to the whole size", async () => {
  const seen = [];
  await verify([bytes, bytes], { onProgress: ({ phase, loaded, total }) => seen.push([phase, loaded, total]) });
  const total = 2 * bytes.length;
  assert.deepEqual(seen[0], ["reading", 0, total]);
  assert.deepEqual(seen.at(-1), ["checking", total, total]);
});

test("after a cancelled load and a refused one, the next still works", async () => {
  const cancel = new AbortController();
  await assert.rejects(verify(bytes, { signal: cancel.signal, onProgress: () => cancel.abort() }), {
    name: "AbortError",
  });
  await assert.rejects(verify(new File([], "void")), (error) => error instanceof RefusalError && error.file === "void");
  assert.equal((await verify(bytes)).verdict, "verified");
});
