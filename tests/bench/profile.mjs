// Where a load of the export spends its time: a CPU profile of the product's objects, linked again with their names.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folderOf } from "../../tools/cmake.ts";
import { installToolchain } from "../../tools/toolchain.ts";
import { succeed } from "../support/cli.mjs";
import { exportPath, tempFolder } from "../support/data.mjs";
import { printHead, printRow } from "./figures.mjs";
import { probe } from "./probe.mjs";

/** The first that matches a function's name claims its own time. */
const stages = {
  Decompressing: /ZSTD|HUF_|FSE_|BIT_|XXH|inflate|crc32/,
  Parsing: /yyjson|^read_/,
  Hashing: /sha256/i,
  "Canonical text and strict JSON": /^kiview::json::/,
  "Other wasm: tables, checks and ranks": /^wasm:/,
};

async function linkWithNames(stem) {
  const place = { cwd: folderOf("wasm"), env: installToolchain().env };
  const link = await succeed("ninja", ["-t", "commands", "-s", "wasm/kiview.js"], place);
  // Without -fno-inline-functions, Binaryen would fold each function with one caller into that caller.
  const flags = `--profiling-funcs -fno-inline-functions -o ${JSON.stringify(`${stem}.js`)}`;
  await succeed("sh", ["-c", link.replace(/-o \S+/, () => flags)], place);
}

function tally(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name, count]) => [name, count / names.length]);
}

const printShare = (name, share) => printRow(name, `${(100 * share).toFixed(1)}%`);

export async function profile() {
  const folder = tempFolder();
  const stem = join(folder, "kiview");
  await linkWithNames(stem);
  const flags = ["--cpu-prof", "--cpu-prof-interval=200", `--cpu-prof-dir=${folder}`, "--cpu-prof-name=load.json"];
  const run = await probe(stem, flags);

  const frames = [];
  for (let round = 0; round < 5; round++) {
    await run("load", exportPath());
    const { nodes, samples } = JSON.parse(readFileSync(join(folder, "load.json"), "utf8"));
    const byId = new Map(nodes.map(({ id, callFrame }) => [id, callFrame]));
    const all = samples.map((id) => byId.get(id));
    // Node's own start comes before the first sample in wasm.
    frames.push(...all.slice(all.findIndex(({ url }) => url.startsWith("wasm:"))));
  }

  const nameOf = ({ functionName }) => functionName.replace(/^\$|(?<=\w)[<(].*/g, "");
  const stageOf = (frame) =>
    Object.keys(stages).find((stage) => stages[stage].test(nameOf(frame)) || stages[stage].test(frame.url));
  printHead("Stage of a load", "Share");
  for (const row of tally(frames.map((frame) => stageOf(frame) ?? "JavaScript, reading and V8"))) printShare(...row);
  printHead("Function", "Own share");
  for (const [name, share] of tally(frames.map(nameOf)).slice(0, 25)) printShare(`\`${name}\``, share);
}
