// clang-tidy. It spends nearly all its time in the standard headers, so each folder's files are checked as one unit.
// A file that has passed is not checked again until something that it reads changes.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, extname, join, relative, resolve } from "node:path";
import { compile, folderOf } from "./cmake.ts";
import { cache, capture, digest, Failure, filesDigest, filesUnder, root, say } from "./shell.ts";
import type { Toolchain } from "./toolchain.ts";

/** An entry of a compilation database. */
interface Unit {
  directory: string;
  file: string;
  command: string;
}

/** The project's own files, each as em++ would read it. */
function projectUnits(toolchain: Toolchain): Unit[] {
  // This brings the database up to date, and cuts the fonts that one file embeds.
  compile("tidy", toolchain, "fonts");
  const targetFlags = capture("em++", ["--cflags"], { env: toolchain.env }).trim();
  const units: Unit[] = JSON.parse(readFileSync(join(folderOf("tidy"), "compile_commands.json"), "utf8"));
  // Precompiled headers belong to the compiler that made them, and warnings are the build's business.
  const adapted = (command: string) => command.replace(/-Xclang \S+ /g, "").replace(" ", ` ${targetFlags} -w `);
  const listed = new Set(units.map(({ file }) => relative(root, file)));
  const unlisted = filesUnder(["core", "wasm", "tests"], /\.cpp$/).filter((file) => !listed.has(file));
  if (unlisted.length > 0) throw new Failure(`no command compiles ${unlisted.join(", ")}`);
  return units
    .filter(({ file }) => /^(core|wasm|tests)\//.test(relative(root, file)))
    .map((unit) => ({ ...unit, command: adapted(unit.command) }));
}

/** A file and the project's headers that it includes, however indirectly, as paths from `folder`. */
export function filesReadBy(file: string, folder = root): string[] {
  const found = new Set([file]);
  for (const path of found) {
    for (const [, name = ""] of readFileSync(join(folder, path), "utf8").matchAll(
      /^\s*#\s*include\s*["<](.+?)[">]/gm,
    )) {
      const header = [join(dirname(path), name), name].find((each) => extname(each) && existsSync(join(folder, each)));
      if (header) found.add(header);
    }
  }
  return [...found];
}

/** The file whose presence says that a unit has passed. Its command names the pinned compiler and libraries. */
function passOf({ file, command }: Unit): string {
  const settings = [".clang-tidy", "tools/tidy.ts", "tools/extras.yml"];
  const contents = filesDigest([...settings, ...filesReadBy(relative(root, file))]);
  return join(cache, "tidy", digest(command.replaceAll(resolve(root), "") + contents));
}

/** Gives clang-tidy's complaints, or nothing. The files share the flags of the first. */
async function check(batch: Unit[], { env }: Toolchain): Promise<string> {
  const folder = mkdtempSync(join(root, "build/tidy-"));
  const file = join(folder, "batch.cpp");
  const database = batch
    .slice(0, 1)
    .map(({ directory, command, file: first }) => ({ directory, file, command: command.replace(first, file) }));
  writeFileSync(file, batch.map((unit) => `#include "${unit.file}"\n`).join(""));
  writeFileSync(join(folder, "compile_commands.json"), JSON.stringify(database));
  const complaints = await new Promise<string>((done) => {
    execFile("clang-tidy", ["--quiet", "-p", folder, file], { env, maxBuffer: 1 << 26 }, (error, stdout) =>
      done(error ? stdout || error.message : ""),
    );
  });
  rmSync(folder, { recursive: true });
  return complaints;
}

/** Checks the files whose path contains one of the words, or all. */
export async function tidy(toolchain: Toolchain, only: string[]): Promise<void> {
  const chosen = ({ file }: Unit) => only.length === 0 || only.some((word) => relative(root, file).includes(word));
  // Taken before any check, so that a file that is edited meanwhile does not pass unread.
  const units = projectUnits(toolchain)
    .filter(chosen)
    .map((unit) => ({ ...unit, pass: passOf(unit) }));
  const due = units.filter(({ pass }) => !existsSync(pass));
  say(`running clang-tidy on ${due.length} files; ${units.length - due.length} have passed as they are`);
  mkdirSync(join(cache, "tidy"), { recursive: true });

  const folders = [...new Set(due.map(({ file }) => dirname(file)))];
  const queue = folders.map((folder) => due.filter(({ file }) => dirname(file) === folder));
  // The largest first, so that the cores finish together.
  queue.sort((a, b) => b.length - a.length);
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
      } else {
        for (const { pass } of batch) writeFileSync(pass, "");
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (!clean) throw new Failure("clang-tidy found faults");
}
