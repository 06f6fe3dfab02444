// Files, folders and standard input as sources.
import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { RefusalError } from "../refusal.ts";
import type { Source } from "../source.ts";

const causes: Record<string, string> = {
  ENOENT: "no such file or folder",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
};

/** Runs a file operation, and turns its failure into a refusal that names the path. */
export function onFile<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new RefusalError(`${path}: ${causes[code] ?? message}`, path);
  }
}

/** Blocking reads start and run faster than a stream, and the process has nothing else to do meanwhile. */
function* readChunks(path: string): Generator<Uint8Array> {
  const file = onFile(path, () => openSync(path, "r"));
  try {
    for (;;) {
      const buffer = Buffer.allocUnsafe(64 << 10);
      const size = onFile(path, () => readSync(file, buffer));
      if (size === 0) return;
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
}

function fromFile(path: string, found: boolean): Source {
  return {
    name: path,
    found,
    /** Null for a pipe. It is not remembered, since a file may change while it is being served. */
    get size() {
      const stats = onFile(path, () => statSync(path));
      return stats.isFile() ? stats.size : null;
    },
    open: () => readChunks(path),
  };
}

/** Hidden entries such as .git are left out, and so are links to folders, which could loop. */
function fromFolder(folder: string): Source[] {
  const entries = onFile(folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return fromFolder(path);
      const stats = onFile(path, () => statSync(path, { throwIfNoEntry: false }));
      return stats?.isFile() ? fromFile(path, true) : [];
    });
}

export function fromPath(path: string): Source[] {
  const stats = onFile(path, () => statSync(path));
  if (!stats.isDirectory()) return [fromFile(path, false)];
  const sources = fromFolder(path);
  if (sources.length === 0) throw new RefusalError(`${path}: the folder holds no file`, path);
  return sources;
}

export const standardInput: Source = { name: "standard input", size: null, open: () => process.stdin };
