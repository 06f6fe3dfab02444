// Formatters, linters and the type checker.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { compile, folderOf } from "./cmake.ts";
import { checkLayering } from "./layering.ts";
import { capture, Failure, filesUnder, npmProgram, root, run, say } from "./shell.ts";
import type { Toolchain } from "./toolchain.ts";

const cppFiles = (): string[] => filesUnder(["core", "wasm", "tests"], /\.[ch]pp$/);

export function format({ env }: Toolchain): void {
  run("clang-format", ["-i", ...cppFiles()], { env });
  run(npmProgram("biome"), ["check", "--write"]);
}

/** The checks that take seconds and need no build. */
export function lint({ env }: Toolchain): void {
  checkLayering();
  run("clang-format", ["--dry-run", "--Werror", ...cppFiles()], { env });
  run(npmProgram("biome"), ["ci", "--error-on-warnings"]);
  run(npmProgram("tsc"), []);
}

/** Each of our files in the wasm build, with the flags that clang needs to read it as em++ would. */
function translationUnits({ env }: Toolchain): Map<string, string[]> {
  const target = capture("em++", ["--cflags"], { env }).trim().split(/\s+/);
  const commands: { file: string; command: string }[] = JSON.parse(
    readFileSync(join(folderOf("wasm"), "compile_commands.json"), "utf8"),
  );
  return new Map(commands.map(({ file }) => [relative(root, file), target]));
}

/** clang-tidy, on the named files or on all. It reads generated headers, so it builds first. */
export async function tidy(toolchain: Toolchain, named: string[]): Promise<void> {
  compile("wasm", toolchain, "kiview");
  const units = translationUnits(toolchain);
  const queue = (named.length > 0 ? named : cppFiles()).filter((file) => units.has(file));
  say(`running clang-tidy on ${queue.length} files`);
  const failed: string[] = [];
  const work = async (): Promise<void> => {
    for (let file = queue.shift(); file; file = queue.shift()) {
      const flags = (units.get(file) ?? []).map((flag) => `--extra-arg-before=${flag}`);
      const args = ["--quiet", "-p", folderOf("wasm"), ...flags, file];
      try {
        await promisify(execFile)("clang-tidy", args, { cwd: root, env: toolchain.env, maxBuffer: 1 << 26 });
      } catch (error) {
        console.error((error as { stdout?: string }).stdout || error);
        failed.push(file);
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new Failure(`clang-tidy found faults in ${failed.join(", ")}`);
}
