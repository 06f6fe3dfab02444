// Turns the INPUTs of a command into sources.
import { existsSync } from "node:fs";
import { engine } from "../engine.ts";
import { defaultSite, type Fetched, fetchPublished, fetchRun, type RunReference } from "../site.ts";
import { fromUrl, keeping, type Source } from "../source.ts";
import { fromPath, type LocalSource, standardInput } from "./files.ts";
import { warn } from "./terminal.ts";
import type { Invocation } from "./usage.ts";

const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

/** Only a page of the site, a viewer's link, or a whole id or digest: a mistyped file name must cause no request. */
async function runNamedBy(text: string, site = defaultSite): Promise<RunReference | null> {
  const couldBeRun = isUrl(text) || (/^([\da-f-]{36}|(sha256:)?[\da-f]{64})$/i.test(text) && !existsSync(text));
  return couldBeRun ? (await engine()).call("route", { text, site }).run : null;
}

function accept({ sources, notes }: Fetched): Source[] {
  for (const note of notes) warn(note);
  return sources;
}

/** `again` says that the sources will be read more than once, so a pipe must keep its bytes. */
export async function gather({ inputs, flags }: Invocation, { again = false } = {}): Promise<LocalSource[]> {
  const { site } = flags;

  async function sourcesOf(text: string): Promise<Source[]> {
    const run = await runNamedBy(text, site);
    if (run) return accept(await fetchRun(run, { site }));
    if (isUrl(text)) return [fromUrl(text)];
    const local = text === "-" ? [standardInput()] : fromPath(text);
    return local.map((source) => (again && source.size === null ? keeping(source) : source));
  }

  const groups: Source[][] = [];
  for (const text of inputs) groups.push(await sourcesOf(text));
  if (flags.published) groups.unshift(accept(await fetchPublished({ site })));
  return groups.flatMap((sources, input) => sources.map((source) => Object.assign(source, { input })));
}
