// Formatters, linters and the type checker.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { compile, configure, folderOf } from "./cmake.ts";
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

/**
 * Writes one compilation database for clang-tidy and gives its files. A file is read as em++ would read it, or as in
 * the native build if it is only there. Precompiled headers belong to the compiler that made them, and are left out.
 */
function describeUnits(toolchain: Toolchain, folder: string): Set<string> {
  const targetFlags = { native: "", wasm: capture("em++", ["--cflags"], { env: toolchain.env }).trim() };
  const units = new Map<string, object>();
  for (const tree of ["native", "wasm"] as const) {
    configure(tree, toolchain);
    for (const unit of JSON.parse(readFileSync(join(folderOf(tree), "compile_commands.json"), "utf8"))) {
      const command = unit.command.replace(/-Xclang \S+ /g, "").replace(" ", ` ${targetFlags[tree]} `);
      units.set(relative(root, unit.file), { ...unit, command: `${command} -Wno-unknown-warning-option` });
    }
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "compile_commands.json"), JSON.stringify([...units.values()]));
  return new Set(units.keys());
}

/** clang-tidy, on the named files or on all. Some files embed the fonts that the build cuts, so it builds first. */
export async function tidy(toolchain: Toolchain, named: string[]): Promise<void> {
  compile("wasm", toolchain, "kiview");
  const database = join(root, "build/tidy");
  const units = describeUnits(toolchain, database);
  const queue = (named.length > 0 ? named : cppFiles()).filter((file) => units.has(file));
  say(`running clang-tidy on ${queue.length} files`);
  const failed: string[] = [];
  const work = async (): Promise<void> => {
    for (let file = queue.shift(); file; file = queue.shift()) {
      const args = ["--quiet", "-p", database, file];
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
