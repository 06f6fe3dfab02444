// Evidence that is written can be read back, alone, and gives the same rank.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { kiview, kiviewJson } from "../support/cli.mjs";
import { exportPath, needsData, sample, sha256, tempFile, tempFolder } from "../support/data.mjs";
import { listen, reply } from "../support/replay.mjs";

const records = readFileSync(sample, "utf8");
const run = (await kiviewJson(["runs", sample])).find(({ rank }) => rank === 2);
const route = `/runs/${run.digest}`;

async function extract(page, input, name, options) {
  const path = join(tempFolder(), name);
  const { status, stdout, stderr } = await kiview(["extract", page, input, "-o", path], options);
  assert.equal(status, 0, stderr);
  return { path, content: readFileSync(path, "utf8"), stdout };
}

const runIn = async (path, digest) => (await kiviewJson(["runs", path])).find((other) => other.digest === digest);

for (const name of ["evidence.jsonl", "evidence.html"]) {
  test(`${name} is verified alone, keeps the rank, and is the same each time`, async () => {
    const { path, content, stdout } = await extract(route, sample, name);
    const pin = `sha256:${sha256(content)}`;
    assert.equal(stdout, `${pin}  ${path}\n`);
    const { verdict, pinned, counts } = await kiviewJson(["verify", path, "--expect", pin]);
    assert.deepEqual([verdict, pinned], ["verified", true]);
    assert.ok(counts.runs < 20);
    assert.deepEqual(await runIn(path, run.digest), run);
    assert.equal((await extract(route, sample, name)).content, content);
  });
}

test("standard input and a URL are read once, and give the same evidence as a file", async (t) => {
  const server = await listen(reply(200, records));
  t.after(server.close);
  const { content } = await extract(route, sample, "e.jsonl");
  assert.equal((await extract(route, "-", "e.jsonl", { input: records })).content, content);
  assert.equal((await extract(route, server.url, "e.jsonl")).content, content);
  assert.equal(server.requests.length, 1);
  assert.equal((await kiview(["extract", route, sample, "-o", "-"])).stdout, content);
});

test("markup in a record stays text in the page", async () => {
  const markup = "</script><!--<script>$&";
  const marked = records.replaceAll('"metadata":{', () => `"metadata":{"note":"${markup}",`);
  const { path, content } = await extract(route, tempFile("marked.jsonl", marked), "e.html");
  assert.ok(content.includes(markup.replaceAll("<", "\\u003c")));
  assert.ok(!content.includes(markup));
  assert.equal((await kiviewJson(["verify", path])).verdict, "verified");
});

test("a refusal writes nothing, and an input is never overwritten", async () => {
  const cwd = tempFolder({ "in.jsonl": records });
  assert.equal((await kiview(["extract", `/runs/${"0".repeat(64)}`, sample, "-o", "e.jsonl"], { cwd })).status, 2);
  assert.ok(!existsSync(join(cwd, "e.jsonl")));
  assert.match((await kiview(["extract", route, "in.jsonl", "-o", "./in.jsonl"], { cwd })).stderr, /overwrite/);
  assert.equal(readFileSync(join(cwd, "in.jsonl"), "utf8"), records);
  assert.match((await kiview(["extract", route, sample, "-o", "no/e.jsonl"], { cwd })).stderr, /no such file/);
});

test("a run of the export's largest group keeps its rank", needsData, async () => {
  const runs = await kiviewJson(["runs", exportPath()]);
  const last = runs.reduce((worst, other) => (other.rank > worst.rank ? other : worst));
  const { path } = await extract(`/runs/${last.digest}`, exportPath(), "e.jsonl");
  assert.equal((await kiviewJson(["verify", path])).verdict, "verified");
  assert.deepEqual(await runIn(path, last.digest), last);
});
