// What a run page's own text claims: its headline figure and the first digits of two digests.
import assert from "node:assert/strict";
import { test } from "node:test";
import { faultText } from "../support/data.mjs";
import { assertFinding, assertVerdict, open, verify } from "./harness.mjs";
import { conv3d, fullPage, sampleRows } from "./records.mjs";

const { rows, run } = sampleRows();

function edited(from, to, page = fullPage) {
  assert.ok(page.includes(from));
  return page.replace(from, to);
}

test("a headline is checked through the markup that copying adds", async () => {
  for (const spell of [(n) => `**${n}ms**`, (n) => `<b>${n}</b>ms`, (n) => `~${n} ms`, (n) => `## \`${n}\`ms`]) {
    assertVerdict(await verify([edited("6.43ms", spell("6.43")), rows]), "verified");
    assertVerdict(await verify([edited("6.43ms", spell("3.43")), rows]), "failed", "COLUMN_MISMATCH");
  }
});

test("a headline that cannot be read is a gap, never a pass", async () => {
  for (const headline of [".43ms", "3.43 milliseconds", "about three ms"]) {
    assertVerdict(await verify([edited("6.43ms", headline), rows]), "partial", "UNSUPPORTED");
  }
});

test("a reader's note on the page neither raises an alarm nor hides an edit", async () => {
  for (const note of ["Same comparison key as mine, log sha256:deadbeefdeadbeef", "The comparison key differs."]) {
    const page = edited("No attestations yet.", note);
    assertVerdict(await verify([page, rows]), "verified");
    assertFinding(await verify([edited("19900", "19901", page)]), { code: "DIGEST_MISMATCH" });
  }
});

test("a record tucked into a bundle is a gap, and any other extra gets a note", async () => {
  const beside = (extra) => verify([JSON.stringify({ ...run.manifest, extra }), rows]);
  assertVerdict(await beside({ run: run.manifest.run }), "partial", "UNSUPPORTED");
  const report = await beside("sent on Monday");
  assertVerdict(report, "verified");
  assertFinding(report, { code: "UNCHECKED_TEXT", subject: "extra" });
});

test("an edited headline is caught however its heading is spaced", async () => {
  assertVerdict(await verify([faultText("edited-headline.txt"), rows]), "failed", "COLUMN_MISMATCH");
  for (const gap of ["  ", "\t", "\u00A0", "\n", "** **", "</span> <span>", ""]) {
    const page = edited("Primary measurement", `Primary${gap}measurement`);
    assertVerdict(await verify([page, rows]), "verified");
    assertVerdict(await verify([edited("6.43ms", "3.43ms", page), rows]), "failed", "COLUMN_MISMATCH");
  }
});

test("a whole page whose heading is gone has a gap", async () => {
  for (const heading of ["", "Main figure", "Primary measurenent"]) {
    const page = edited("Primary measurement", heading, edited("6.43ms", "3.43ms"));
    assertVerdict(await verify([page, rows]), "partial", "UNSUPPORTED");
  }
});

test("a rounding keeps the figure's size", async () => {
  const verdictOf = async (headline) => (await verify([edited("6.43ms", headline), rows])).verdict;
  for (const headline of ["6.4ms", "6,430µs", "0.0064s"]) assert.equal(await verdictOf(headline), "verified", headline);
  for (const headline of ["0s", "0.0s", "0.01s", "6.5ms"]) assert.equal(await verdictOf(headline), "failed", headline);
});

test("saving a pasted page keeps its claims", async () => {
  const pasted = await open([fullPage]);
  const text = await pasted.extract(`/runs/${conv3d}`);
  const saved = await open([text]);
  assertVerdict(saved.report, "partial", "MISSING");
  assert.deepEqual(saved.run(conv3d), pasted.run(conv3d));
  assert.equal(await saved.extract(`/runs/${conv3d}`), text);
  assertFinding(await verify([edited("19900", "19901", text)]), { code: "DIGEST_MISMATCH" });
  assertFinding(await verify([edited("6.43ms", "3.43ms", text)]), { code: "COLUMN_MISMATCH" });
});
