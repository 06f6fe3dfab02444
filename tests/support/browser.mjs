// Starts the machine's own Chromium.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Milliseconds after which a wait is taken for a hang. No machine is so busy that a passing test comes near it. */
export const patience = 300_000;

const executablePath = process.env.KIVIEW_CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome");

/** Options for a test or suite that needs Chromium. Where the outside data is given, nothing may be skipped. */
export const needsChromium = { skip: executablePath || process.env.KIVIEW_DATA ? false : "Chromium is not installed" };

/** The flags keep the browser itself off the network. */
export function launchChromium(args = []) {
  if (!executablePath) throw new Error("Chromium is not on PATH, and KIVIEW_CHROMIUM is not set");
  const quiet = ["background-networking", "component-update", "sync", "quic"].map((name) => `--disable-${name}`);
  return chromium.launch({ executablePath, timeout: patience, args: [...quiet, "--no-first-run", ...args] });
}
