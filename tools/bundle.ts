// Makes dist/ from the compiled wasm and web/.
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Plugin, transform } from "esbuild";
import { folderOf } from "./cmake.ts";
import { notices } from "./notices.ts";
import { oneFilePage } from "./one-file.ts";
import { filesDigest, filesUnder, npmProgram, root, run } from "./shell.ts";
import type { Toolchain } from "./toolchain.ts";

export const dist = join(root, "dist");

export const compiled = (extension: string): string => join(folderOf("wasm"), "wasm", `kiview.${extension}`);

/** Gives a style sheet as its minified text. */
const styleSheets: Plugin = {
  name: "style-sheets",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    }),
};

export const common = {
  absWorkingDir: root,
  alias: { "kiview-wasm": compiled("js") },
  bundle: true,
  format: "esm",
  target: "es2022",
  plugins: [styleSheets],
  logLevel: "warning",
  outdir: dist,
} satisfies BuildOptions;

/** A classic script, which has no `import.meta`. */
async function scriptOf(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ ...common, ...options, format: "iife", minify: true, write: false });
  return outputFiles.map(({ text }) => text).join("");
}

/** Every bundle carries the workers' script as text, so that a host needs no further file. */
export async function workerDefinition(): Promise<Record<string, string>> {
  const define = { "import.meta.url": '"about:blank"' };
  const script = await scriptOf({ entryPoints: ["web/worker.ts"], globalName: "kiviewWorker", define });
  return { WORKER_SCRIPT: JSON.stringify(script) };
}

async function bundleOneFile(worker: Record<string, string>): Promise<void> {
  const define = { ...worker, "import.meta.url": "location.href" };
  const code = await scriptOf({ entryPoints: ["web/app/standalone.ts"], define });
  writeFileSync(join(dist, "kiview.html"), oneFilePage(code, readFileSync(compiled("wasm"))));
}

/** Changes whenever anything in dist/ does, which is how a browser learns that its offline copy is old. */
const buildId = (): string => filesDigest(filesUnder(["dist"], /\.\w+$/));

async function makeDist(toolchain: Toolchain): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  copyFileSync(compiled("wasm"), join(dist, "kiview.wasm"));
  for (const path of [
    "data/sample.jsonl",
    "web/custom-elements.json",
    ...filesUnder(["web/app"], /\.(html|css|svg)$/),
  ]) {
    copyFileSync(join(root, path), join(dist, basename(path)));
  }
  writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), notices(toolchain));
  run(npmProgram("tsc"), ["--project", "tsconfig.types.json"]);

  const define = await workerDefinition();
  const forBrowsers = { kiview: "web/element/index.ts", app: "web/app/main.ts", verify: "web/verify.ts" };
  const forNode = { ...common, define, platform: "node", chunkNames: "cli-[name]-[hash]" } as const;
  await Promise.all([
    build({ ...common, define, entryPoints: forBrowsers, minify: true }),
    build({ ...forNode, entryPoints: { node: "web/node.ts" } }),
    // Apart from the library, so that the command has fewer files to load.
    build({ ...forNode, entryPoints: { cli: "web/cli/main.ts" }, splitting: true }),
    bundleOneFile(define),
  ]);
  await build({
    ...common,
    entryPoints: ["web/app/service-worker.ts"],
    format: "iife",
    define: { BUILD_ID: JSON.stringify(buildId()) },
    minify: true,
  });
}

/** Leaves dist/ alone if neither it nor what it is made from has changed, since another process may be serving it. */
export async function bundle(toolchain: Toolchain): Promise<void> {
  const settings = ["package-lock.json", "tsconfig.json", "tsconfig.types.json", "LICENSE"];
  const inputs = filesDigest([
    compiled("js"),
    compiled("wasm"),
    ...settings,
    ...filesUnder(["web", "tools", "data"], /\.\w+$/),
  ]);
  const stamp = join(folderOf("wasm"), "bundled.txt");
  if (existsSync(dist) && existsSync(stamp) && readFileSync(stamp, "utf8") === inputs + buildId()) return;
  await makeDist(toolchain);
  writeFileSync(stamp, inputs + buildId());
}
