// The entry of every npm script. It is plain JavaScript because it has to run before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {(path: string) => number} */
const changedAt = (path) => (existsSync(root + path) ? statSync(root + path).mtimeMs : 0);

if (Number.parseInt(process.versions.node, 10) < 20) {
  console.error(`kiview needs Node 20 or later; this is ${process.version}.`);
  process.exit(2);
}

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--no-dry-run"];
  const { status } = spawnSync("npm", ["ci", ...flags], { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const { register } = await import("tsx/esm/api");
register();
await import("./tasks.ts");
