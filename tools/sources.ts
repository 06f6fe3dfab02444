// Fetches the C libraries as Debian source packages, without root. Where that cannot be done, libraries.cmake
// clones the makers' tags instead.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { cache, capture, Failure, fileDigest, findProgram, root, say } from "./shell.ts";

export interface Library {
  name: string;
  version: string;
  debian: string;
  suite: string;
  /** Of Debian's orig tarball. */
  sha256: string;
  licence: string;
}

export const libraries: Library[] = JSON.parse(readFileSync(join(root, "tools/libraries.json"), "utf8"));

const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
const folderOf = (library: Library): string => join(cache, "sources", `${library.name}-${library.version}`);

/** The Debian mirror that this machine already uses. */
function debianMirror(): string | undefined {
  if (!findProgram("apt-get") || !existsSync(keyring)) return undefined;
  const targets = capture("apt-get", ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"]);
  return targets.split("\n").find((uri) => /\/debian\/?$/.test(uri));
}

/** Runs apt-get with a source list, indexes and cache of its own, all inside `folder`. */
function privateApt(folder: string, args: string[]): void {
  const settings = {
    "Dir::Etc::sourcelist": join(folder, "sources.list"),
    "Dir::Etc::sourceparts": "/dev/null",
    "Dir::State::lists": join(folder, "lists"),
    "Dir::Cache": join(folder, "cache"),
  };
  const options = Object.entries(settings).flatMap(([key, value]) => ["-o", `${key}=${value}`]);
  capture("apt-get", ["-qq", ...options, ...args], { cwd: folder });
}

/** Suites move. A later patch release of the pinned version is fine: apt has checked its signature. */
function checkVersion(library: Library, tarball: string, path: string): void {
  if (fileDigest(path) === library.sha256) return;
  const found = /(?:really|_)(\d+(?:\.\d+)+[a-z]?)(?!.*really)/.exec(tarball)?.[1] ?? "";
  const series = (version: string): string => version.split(".").slice(0, 2).join(".");
  if (series(found) !== series(library.version) || found.localeCompare(library.version, "en", { numeric: true }) <= 0) {
    throw new Failure(`Debian's ${tarball} is neither the pinned ${library.version} nor a later patch release`);
  }
  say(`using ${tarball}, signed by Debian, in place of the pinned ${library.name} ${library.version}`);
}

/** Only the makers' tarball is fetched, not Debian's packaging. apt checks it against the signed index. */
function unpack(library: Library, work: string): void {
  privateApt(work, ["source", "--tar-only", "--download-only", "--only-source", `${library.debian}/${library.suite}`]);
  const tarball = readdirSync(work).find((name) => new RegExp(`^${library.debian}_.*\\.orig\\.tar\\.\\w+$`).test(name));
  if (!tarball) throw new Failure(`Debian's ${library.debian} has no orig tarball`);
  checkVersion(library, tarball, join(work, tarball));
  const tree = join(work, library.name);
  mkdirSync(tree);
  capture("tar", ["-xf", tarball, "-C", tree, "--strip-components=1", "--no-same-owner"], { cwd: work });
  renameSync(tree, folderOf(library));
}

function fetchFromDebian(mirror: string, wanted: Library[]): void {
  say(`fetching Debian's sources of ${wanted.map(({ name }) => name).join(", ")}`);
  mkdirSync(join(cache, "sources"), { recursive: true });
  const work = mkdtempSync(join(cache, "sources", "apt-"));
  try {
    for (const folder of ["lists/partial", "cache"]) mkdirSync(join(work, folder), { recursive: true });
    const entries = new Set(wanted.map(({ suite }) => `deb-src [signed-by=${keyring}] ${mirror} ${suite} main\n`));
    writeFileSync(join(work, "sources.list"), [...entries].join(""));
    privateApt(work, ["update"]);
    for (const library of wanted) unpack(library, work);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    say(`${error.message.trim()}; the rest will come from the makers' git tags`);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** Where a library's source is, unless it is left to CMake to clone. */
export const unpackedSource = (library: Library): string | undefined =>
  existsSync(folderOf(library)) ? folderOf(library) : undefined;

/** The CMake options that point FetchContent at each library that is already on disk. */
export function fetchSources(): string[] {
  const wanted = libraries.filter((library) => !unpackedSource(library));
  const mirror = wanted.length > 0 ? debianMirror() : undefined;
  if (mirror) fetchFromDebian(mirror, wanted);
  return libraries
    .filter(unpackedSource)
    .map((library) => `-DFETCHCONTENT_SOURCE_DIR_${library.name.toUpperCase()}=${folderOf(library)}`);
}
