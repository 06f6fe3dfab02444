// The commands that load records and end. Each gives what to print and an exit code; the core words both.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { type Engine, engine } from "../engine.ts";
import { evidencePage } from "../evidence.ts";
import { extract, load } from "../load.ts";
import type { Output } from "../protocol.ts";
import { RefusalError } from "../refusal.ts";
import type { Source } from "../source.ts";
import { onFile } from "./files.ts";
import { gather } from "./inputs.ts";
import type { Command, Invocation } from "./usage.ts";

/** A pasted link, an id or a digest will do for a route. The core refuses what is none of them. */
const routeOf = (core: Engine, text: string): string => core.call("route", { text }).route ?? text;

function identity(path: string): string | undefined {
  const stats = onFile(path, () => statSync(path, { throwIfNoEntry: false }));
  return stats && `${stats.dev}:${stats.ino}`;
}

/** Returns the line to print: the file's SHA-256, which is the pin to send by another way, and its name. */
async function save(path: string, content: string, sources: Source[]): Promise<string> {
  const target = identity(path);
  if (target && sources.some(({ name, found }) => !found && identity(name) === target)) {
    throw new RefusalError(`${path}: the output would overwrite an input`, path);
  }
  onFile(path, () => writeFileSync(path, content));
  const { createHash } = await import("node:crypto");
  return `sha256:${createHash("sha256").update(content).digest("hex")}  ${path}\n`;
}

export async function execute(command: Exclude<Command, "serve">, invocation: Invocation): Promise<Output> {
  const { subject, flags } = invocation;
  const [core, sources] = await Promise.all([engine(), gather(invocation, { again: command === "extract" })]);
  const catalog = await load(sources, { pins: flags.expect });

  switch (command) {
    case "show": {
      const { format = "text", block, site } = flags;
      return core.call("export", { catalog, route: routeOf(core, subject), format, block, site });
    }
    case "extract": {
      const { output = "-" } = flags;
      const evidence = await extract(catalog, routeOf(core, subject), sources);
      const content = /\.html$/i.test(output)
        ? evidencePage(readFileSync(new URL("./kiview.html", import.meta.url), "utf8"), evidence)
        : evidence.text;
      const { exitCode } = core.call("print", { catalog, command: "verify", allowPartial: true });
      return { text: output === "-" ? content : await save(output, content, sources), exitCode };
    }
    default: {
      const { json, canonical, "allow-partial": allowPartial } = flags;
      return core.call("print", { catalog, command, json, canonical, allowPartial, query: subject });
    }
  }
}
