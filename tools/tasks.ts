// What each npm script does.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { installBrowsers } from "./browsers.ts";
import { bundle, dist } from "./bundle.ts";
import { compile, folderOf } from "./cmake.ts";
import { format, lint } from "./lint.ts";
import { Failure, filesUnder, run, say } from "./shell.ts";
import { tidy } from "./tidy.ts";
import { installToolchain, type Toolchain } from "./toolchain.ts";

type Task = (toolchain: Toolchain, args: string[]) => void | Promise<void>;

async function build(toolchain: Toolchain): Promise<void> {
  compile("wasm", toolchain, "kiview");
  await bundle(toolchain);
}

/** npm runs scripts in the package's folder, but the user's paths start from where they typed the command. */
async function start(toolchain: Toolchain, args: string[]): Promise<void> {
  await build(toolchain);
  const place = { cwd: process.env.INIT_CWD, stdio: "inherit" } as const;
  const server = spawn(process.execPath, [join(dist, "cli.js"), "serve", ...args], place);
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => server.kill(signal));
  server.on("exit", (status) => process.exit(status ?? 0));
}

/** With no argument, runs everything. Otherwise only `core`, the C++ tests, or the named folders and files of tests. */
async function test(toolchain: Toolchain, only: string[]): Promise<void> {
  const chosen = (name: string): boolean => only.length === 0 || only.some((part) => name.includes(part));
  await build(toolchain);
  if (chosen("tests/core")) {
    for (const tree of ["wasm", "native"] as const) {
      compile(tree, toolchain);
      run("ctest", ["--test-dir", folderOf(tree), "--output-on-failure", "--no-tests=error"], { env: toolchain.env });
    }
  }
  const files = filesUnder(["tests"], /\.test\.mjs$/).filter(chosen);
  if (files.length === 0 && !chosen("tests/core")) throw new Failure(`no test's path contains ${only.join(" or ")}`);
  if (files.length === 0) return;
  if (files.some((file) => /^tests\/(browser|package|site)\//.test(file))) installBrowsers();
  // This is the user's Node, not the toolchain's newer one.
  run(process.execPath, ["--test", "--test-reporter=spec", ...files]);
}

async function bench(toolchain: Toolchain, parts: string[]): Promise<void> {
  if (!process.env.KIVIEW_DATA) throw new Failure("the benchmarks need the export; set KIVIEW_DATA.");
  await build(toolchain);
  installBrowsers();
  run(process.execPath, ["--import", "tsx", "tests/bench/main.mjs", ...parts], { stdio: "inherit" });
}

const tasks: Record<string, Task> = { build, start, test, bench, lint, tidy, format };

const [name = "", ...args] = process.argv.slice(2);
try {
  const task = tasks[name];
  if (!task) throw new Failure(`the tasks are ${Object.keys(tasks).join(", ")}`);
  await task(installToolchain(), args);
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  say(error.message);
  process.exitCode = 1;
}
