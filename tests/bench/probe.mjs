// Bundles the benchmark's own code, and runs in-node.mjs.
import { join } from "node:path";
import { build } from "esbuild";
import { common } from "../../tools/bundle.ts";
import { succeed } from "../support/cli.mjs";
import { root, tempFolder } from "../support/data.mjs";

/** `glue` is Emscripten's JavaScript, which belongs to one link of the wasm. Gives the bundle's path. */
export async function bundled(name, platform, glue = common.alias["kiview-wasm"]) {
  const outfile = join(tempFolder(), name);
  const entryPoints = [`tests/bench/${name}`];
  await build({ ...common, alias: { "kiview-wasm": glue }, entryPoints, platform, outdir: undefined, outfile });
  return outfile;
}

/** Gives a function that runs a job in a new process, with the wasm at `stem`.js and `stem`.wasm. */
export async function probe(stem = join(root, "build/wasm/wasm/kiview"), nodeFlags = []) {
  const script = await bundled("in-node.mjs", "node", `${stem}.js`);
  return async (job, ...args) =>
    JSON.parse(await succeed(process.execPath, [...nodeFlags, script, job, `${stem}.wasm`, ...args]));
}
