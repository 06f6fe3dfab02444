// Where things are, and how the build scripts run other programs.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Downloads live outside the checkout, so that other clones and git installs reuse them. */
export const cache =
  process.env.KIVIEW_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "kiview");

/** A failure whose message says it all, so no stack is printed. */
export class Failure extends Error {}

export function say(message: string): void {
  console.error(`kiview: ${message}`);
}

export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export const npmProgram = (name: string): string => join(root, "node_modules/.bin", name);

/** The files below some folders whose names match, sorted, as paths from the root. */
export function filesUnder(folders: string[], pattern: RegExp): string[] {
  const below = (folder: string) => readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
  const paths = folders.flatMap((folder) => below(folder).map((path) => `${folder}/${path}`));
  return paths.filter((path) => pattern.test(path)).sort();
}

export const digest = (bytes: string | Buffer): string => createHash("sha256").update(bytes).digest("hex");

export const fileDigest = (path: string): string => digest(readFileSync(resolve(root, path)));

/** Of the files' names and contents. */
export const filesDigest = (paths: string[]): string => digest(paths.map((path) => path + fileDigest(path)).join());

interface Place {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  stdio?: "inherit";
}

/** Runs a program with its output on standard error, which leaves standard output to `npm pack` and the server. */
export function run(program: string, args: string[], place: Place = {}): void {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...place });
  if (status !== 0) throw new Failure(`${program} failed${error ? `: ${error.message}` : ""}`);
}

/** Runs a program quietly and returns what it printed. */
export function capture(program: string, args: string[], place: Place = {}): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: root, encoding: "utf8", ...place });
  if (status !== 0) throw new Failure(`${program} failed: ${error?.message ?? stdout + stderr}`);
  return stdout;
}
