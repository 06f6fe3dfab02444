// `npm run bench`: each measure beside its baseline and its target. docs/performance.md gives the method.
import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { installToolchain } from "../../tools/toolchain.ts";
import { launchChromium } from "../support/browser.mjs";
import { cli, execute, succeed } from "../support/cli.mjs";
import { exportPath, root, tempFolder } from "../support/data.mjs";
import { faults, listen, reply } from "../support/replay.mjs";
import { unzstd } from "./baseline.mjs";
import { contest, megabytes, ms, printFigure, printHead, printRow, times } from "./figures.mjs";
import { bundled, probe } from "./probe.mjs";
import { profile } from "./profile.mjs";
import { writeTenfold } from "./tenfold.mjs";

const here = (name) => join(root, "tests/bench", name);
const built = (name) => readFileSync(join(root, "dist", name));

/** What is printed once the main table is complete. */
const afterTable = [];

function printSpeedUp(measure, ours, baseline, target) {
  const ratio = baseline.time / ours.time;
  const figures = { ours: ms(ours.time), baseline: ms(baseline.time), ratio: `${times(ratio)} as fast` };
  printFigure(measure, { ...figures, target: `${target}×`, met: ratio >= target });
}

function printLimit(measure, unit, value, limit, more = {}) {
  printFigure(measure, { ours: unit(value), ...more, target: unit(limit), met: value <= limit });
}

async function wholeProcess() {
  // Where this is set, Node 20 spends its first 150 ms on certificates, whatever the program.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const side = (args) => async () => {
    const start = performance.now();
    const command = ["-r", here("peak-memory.cjs"), ...args, exportPath()];
    const { status, stderr } = await execute(process.execPath, command, { env });
    if (status !== 0) throw new Error(stderr);
    return { time: performance.now() - start, memory: Number(stderr) * 1024 };
  };
  const [ours, baseline] = await contest(15, side([cli, "verify"]), side([here("baseline-node.mjs")]));
  printSpeedUp("`kiview verify` on the export, whole process", ours, baseline, 3);
  const ratio = ours.memory / baseline.memory;
  const figures = { ours: megabytes(ours.memory), baseline: megabytes(baseline.memory), ratio: times(ratio) };
  printFigure("Its peak resident memory", { ...figures, target: "0.5×", met: ratio <= 0.5 });
}

async function inBrowser() {
  const script = { "content-type": "text/javascript" };
  const html = '<!doctype html><script type="module" src="kiview.js"></script><script type="module" src="in-page.js">';
  const routes = {
    "/": reply(200, `${html}</script>`, { "content-type": "text/html" }),
    "/in-page.js": reply(200, readFileSync(await bundled("in-page.mjs", "browser")), script),
    "/kiview.js": reply(200, built("kiview.js"), script),
    "/kiview.wasm": reply(200, built("kiview.wasm"), { "content-type": "application/wasm" }),
    "/export": reply(200, readFileSync(exportPath())),
  };
  const server = await listen((request, response) => (routes[request.url] ?? faults.missing)(request, response));
  const browser = await launchChromium();
  const side = (name) => async () => {
    const page = await browser.newPage();
    await page.goto(server.url);
    // Opening a page keeps the browser's other processes busy for a second, on the same few cores.
    await page.waitForTimeout(1500);
    return page.evaluate((which) => window.measure(which), name).finally(() => page.close());
  };
  try {
    const [ours, baseline] = await contest(7, side("kiview"), side("baseline"));
    printSpeedUp(`Export bytes to verdict and first page, Chromium ${browser.version()}`, ours, baseline, 4);
    const task = (time) => (time === 0 ? "under 50 ms" : ms(time));
    printLimit("Longest stretch that blocks the page", task, ours.blocked, 50, { baseline: task(baseline.blocked) });
    afterTable.push(() => {
      printHead("Phase in Chromium", "Time");
      for (const phase of ["starting", "reading", "checking", "drawing"]) printRow(phase, ms(ours[phase]));
    });
  } finally {
    await browser.close();
    server.close();
  }
}

/** Compressed with the export's window. */
async function tenTimes() {
  const path = join(tempFolder(), "generated.jsonl");
  writeTenfold(path, Buffer.from(await unzstd(readFileSync(exportPath()))));
  await succeed("zstd", ["--quiet", "--rm", "-3", "--zstd=wlog=23", path], { env: installToolchain().env });
  return `${path}.zst`;
}

async function core() {
  const run = await probe();
  const files = [exportPath(), await tenTimes()];
  const [small, large] = await contest(3, ...files.map((file) => () => run("load", file)));
  printLimit("Wasm memory with the export open", megabytes, small.memory, 96e6);
  for (const [key, unit] of Object.entries({ time: ms, memory: megabytes })) {
    const ratio = large[key] / small[key];
    const figures = { ours: unit(large[key]), baseline: `${unit(small[key])} (the export)`, ratio: times(ratio) };
    printFigure(`Ten times the export (${large.runs} runs): ${key}`, { ...figures, target: "12×", met: ratio <= 12 });
  }
  for (const [file, size, limit] of [
    [files[0], "the export", 8],
    [files[1], "ten times", 50],
  ]) {
    const { keystroke, page, frame } = (await contest(3, () => run("browse", file)))[0];
    printLimit(`A search keystroke, 95th percentile, ${size}`, ms, keystroke, limit);
    printLimit(`A page model, 95th percentile, ${size}`, ms, page, limit);
    printLimit(`A frame of the largest table or chart, GL aside, 95th percentile, ${size}`, ms, frame, 4);
  }
}

function size() {
  const bytes = ["kiview.js", "kiview.wasm"].reduce((sum, name) => sum + gzipSync(built(name), { level: 9 }).length, 0);
  printLimit("A widget's download, gzipped", (value) => `${Math.round(value / 1000)} KB`, bytes, 600e3);
}

const parts = { process: wholeProcess, browser: inBrowser, core, size, profile };
const asked = process.argv.slice(2);
const chosen = Object.keys(parts).filter((name) => asked.length === 0 || asked.includes(name));

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
if (chosen.some((name) => name !== "profile")) printHead("Measure", "kiview", "Baseline", "Ratio", "Target", "Met");
for (const name of chosen) await parts[name]();
for (const print of afterTable) print();
