// clang-tidy. It spends nearly all its time in the standard headers, so each folder's files are checked as one unit.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";
import { compile, configure, folderOf } from "./cmake.ts";
import { cppFiles } from "./lint.ts";
import { capture, Failure, root, say } from "./shell.ts";
import type { Toolchain } from "./toolchain.ts";

/** An entry of a compilation database. */
interface Unit {
  directory: string;
  file: string;
  command: string;
}

/** A file is read as em++ would read it, or as in the native build if it is only there. */
function unitsByPath(toolchain: Toolchain): Map<string, Unit> {
  const targetFlags = { native: "", wasm: capture("em++", ["--cflags"], { env: toolchain.env }).trim() };
  const units = new Map<string, Unit>();
  for (const tree of ["native", "wasm"] as const) {
    configure(tree, toolchain);
    // This brings the database up to date with the files.
    capture("ninja", ["-C", folderOf(tree), "build.ninja"], { env: toolchain.env });
    for (const unit of JSON.parse(readFileSync(join(folderOf(tree), "compile_commands.json"), "utf8"))) {
      // Precompiled headers belong to the compiler that made them, and warnings are the build's business.
      const command = unit.command.replace(/-Xclang \S+ /g, "").replace(" ", ` ${targetFlags[tree]} -w `);
      units.set(relative(root, unit.file), { ...unit, command });
    }
  }
  return units;
}

/** Gives clang-tidy's complaints, or nothing. The files share the flags of the first. */
async function check(batch: Unit[], { env }: Toolchain): Promise<string> {
  const folder = mkdtempSync(join(root, "build/tidy-"));
  const file = join(folder, "batch.cpp");
  const database = batch.slice(0, 1).map((unit) => ({ ...unit, file, command: unit.command.replace(unit.file, file) }));
  writeFileSync(file, batch.map((unit) => `#include "${unit.file}"\n`).join(""));
  writeFileSync(join(folder, "compile_commands.json"), JSON.stringify(database));
  const complaints = await new Promise<string>((resolve) => {
    execFile("clang-tidy", ["--quiet", "-p", folder, file], { env, maxBuffer: 1 << 26 }, (error, stdout) =>
      resolve(error ? stdout || error.message : ""),
    );
  });
  rmSync(folder, { recursive: true });
  return complaints;
}

/** Checks the files whose path contains one of the words, or all. */
export async function tidy(toolchain: Toolchain, only: string[]): Promise<void> {
  // One file embeds the fonts that the build cuts.
  compile("wasm", toolchain, "kiview");
  const units = unitsByPath(toolchain);
  const folders = new Map<string, Unit[]>();
  for (const path of cppFiles().filter((path) => only.length === 0 || only.some((word) => path.includes(word)))) {
    const unit = units.get(path);
    if (unit) folders.set(dirname(path), [...(folders.get(dirname(path)) ?? []), unit]);
  }
  say(`running clang-tidy on ${[...folders.keys()].join(", ")}`);

  const queue = [...folders.values()];
  let clean = true;
  async function work(): Promise<void> {
    for (let batch = queue.shift(); batch; batch = queue.shift()) {
      const complaints = await check(batch, toolchain);
      if (batch.length > 1 && complaints.includes("[clang-diagnostic-error]")) {
        // Two of the files have a private name in common.
        queue.push(batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1));
      } else if (complaints) {
        console.error(complaints);
        clean = false;
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (!clean) throw new Failure("clang-tidy found faults");
}
