// Makes dist/ from the compiled wasm and web/.
import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { folderOf } from "./cmake.ts";
import { oneFilePage } from "./one-file.ts";
import { root } from "./shell.ts";

export const dist = join(root, "dist");

const compiled = (extension: string): string => join(folderOf("wasm"), "wasm", `kiview.${extension}`);

export const common = {
  absWorkingDir: root,
  alias: { "kiview-wasm": compiled("js") },
  bundle: true,
  format: "esm",
  target: "es2022",
  loader: { ".css": "text" },
  logLevel: "warning",
  outdir: dist,
} satisfies BuildOptions;

const appFiles = (): string[] =>
  existsSync(join(root, "web/app")) ? readdirSync(join(root, "web/app")).map((name) => `web/app/${name}`) : [];

const present = (entries: Record<string, string>) =>
  Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(join(root, path))));

async function bundleOneFile(): Promise<void> {
  if (!existsSync(join(root, "web/app/standalone.ts"))) return;
  const { outputFiles } = await build({
    ...common,
    entryPoints: ["web/app/standalone.ts"],
    format: "iife",
    define: { "import.meta.url": "location.href" },
    minify: true,
    write: false,
  });
  const code = outputFiles.map(({ text }) => text).join("");
  writeFileSync(join(dist, "kiview.html"), oneFilePage(code, readFileSync(compiled("wasm"))));
}

export async function bundle(): Promise<void> {
  mkdirSync(dist, { recursive: true });
  copyFileSync(compiled("wasm"), join(dist, "kiview.wasm"));
  for (const path of ["data/sample.jsonl", ...appFiles().filter((path) => !path.endsWith(".ts"))]) {
    copyFileSync(join(root, path), join(dist, basename(path)));
  }

  const appScripts = appFiles().filter((path) => path.endsWith(".ts") && !path.endsWith("standalone.ts"));
  const forBrowsers = {
    kiview: "web/element/index.ts",
    verify: "web/verify.ts",
    ...Object.fromEntries(appScripts.map((path) => [basename(path, ".ts"), path])),
  };
  await Promise.all([
    build({ ...common, entryPoints: present(forBrowsers), external: ["./kiview.js"], minify: true }),
    build({ ...common, entryPoints: present({ cli: "web/cli/main.ts", node: "web/node.ts" }), platform: "node" }),
    bundleOneFile(),
  ]);
  if (existsSync(join(dist, "cli.js"))) chmodSync(join(dist, "cli.js"), 0o755);
}
