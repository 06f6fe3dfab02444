// A file that a command writes: never over an input, and whole or not at all.
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { RefusalError } from "../refusal.ts";
import { identityOf, type LocalFile, onFile } from "./files.ts";

const statsOf = (path: string) => fs.statSync(path, { bigint: true, throwIfNoEntry: false });

/** `path` may be "-". An empty file has nothing to lose, and is what a shell's ">" leaves in an input folder. */
export function refuseOverwriting(path: string, files: LocalFile[]): void {
  const stats = onFile(path, () => (path === "-" ? fs.fstatSync(1, { bigint: true }) : statsOf(path)));
  const input = stats?.isFile() && stats.size > 0 && files.find(({ identity }) => identity === identityOf(stats));
  if (!input) return;
  const name = path === "-" ? "standard output" : path;
  throw new RefusalError(`${name}: the output would overwrite an input (${input.name})`, name);
}

/** Where a chain of links ends, even if nothing is there yet. */
function destination(path: string): string {
  const folder = fs.realpathSync.native(dirname(path));
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return join(folder, basename(path));
  const target = fs.readlinkSync(path);
  return destination(isAbsolute(target) ? target : folder + sep + target);
}

/** The draft is hidden, so that one left by a killed process is never read with its folder. */
function replace(path: string, pieces: Iterable<Uint8Array>, old?: fs.BigIntStats): void {
  if (old) fs.accessSync(path, fs.constants.W_OK);
  const draft = join(dirname(path), `.kiview-${crypto.randomUUID()}`);
  const file = fs.openSync(draft, "wx");
  try {
    try {
      if (old) fs.fchmodSync(file, Number(old.mode) & 0o777);
      for (const piece of pieces) fs.writeFileSync(file, piece);
      fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

export function writeWhole(path: string, pieces: Iterable<Uint8Array>): void {
  onFile(path, () => {
    const old = statsOf(path);
    // A pipe or a device cannot be replaced.
    if (!old || old.isFile()) return replace(destination(path), pieces, old);
    const device = fs.openSync(path, "w");
    try {
      for (const piece of pieces) fs.writeFileSync(device, piece);
    } finally {
      fs.closeSync(device);
    }
  });
}
