// Runs the built command line as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { root } from "./data.mjs";

export const cli = join(root, "dist/cli.js");

/** `npm test` passes its own settings down in the environment; a user's shell has none of them. */
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_TEST|INIT_CWD)/.test(name)),
);

/** Runs a program to its end without blocking, so that the test's own servers can answer it. */
export async function execute(program, args, { input, ...options } = {}) {
  const child = spawn(program, args, options);
  // A program may rightly stop reading early.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}

/** Gives `{ status, stdout, stderr }`. `options` are those of `spawn`, and `input` for standard input. */
export const kiview = (args, options) => execute(process.execPath, [cli, ...args], options);

/** Starts `kiview serve` on a free port. Gives the URL that it printed, and `stop`. */
export async function serve(args = [], { program = cli, input, ...options } = {}) {
  const child = spawn(process.execPath, [program, "serve", ...args, "--port", "0", "--no-open"], options);
  child.stdin.end(input);
  const [closed, stderr] = [once(child, "close"), text(child.stderr)];
  for await (const url of createInterface({ input: child.stdout })) {
    return { url, stop: () => (child.kill() ? closed : undefined) };
  }
  throw new Error(`kiview serve printed no URL: ${await stderr}`);
}

/** Runs a command with --json and gives what it printed. */
export async function kiviewJson(args, options) {
  const { stdout, stderr } = await kiview([...args, "--json"], options);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Gives what a program printed, and throws if it failed. */
export async function succeed(program, args, options) {
  const { status, stdout, stderr } = await execute(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/** Commits all that a folder holds, making it a repository first if need be. */
export async function commitAll(cwd) {
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [["init"], ["add", "--all"], [...author, "commit", "--no-gpg-sign", "--message", "test"]]) {
    await succeed("git", args, { cwd });
  }
}
