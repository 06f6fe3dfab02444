// Makes one catalog of a list. An input that is refused is set aside with its refusal, and the rest are judged.
import { type Engine, engine, RefusalError } from "../../engine.ts";
import type { InputFile } from "../../file.ts";
import { load } from "../../load.ts";
import { type PassOptions, pause } from "../../pace.ts";
import type { Handle, Report, Share } from "../../protocol.ts";
import type { Fetched } from "../../site.ts";
import { type Input, type Item, idOf } from "./items.ts";
import { inputsOf, mapInputs, type OpenList, pinsOf } from "./list.ts";

/** What one input gave to a catalog. */
export interface Part extends Fetched {
  /** The place of its first file among the catalog's. */
  firstFile: number;
  /** One for each file. */
  shares: Share[];
}

export interface Catalog {
  /** The instance in which `handle` means something. */
  core: Engine;
  handle: Handle;
  report: Report;
  files: InputFile[];
  pins: string[];
  /** By each input's id. */
  parts: Map<string, Part>;
}

export interface Assembly {
  /** With the failure of each input that has one. */
  list: OpenList;
  /** Absent where no input is left. */
  catalog?: Catalog;
}

export class EndsEarlyError extends RefusalError {
  constructor(
    readonly input: Input,
    name: string,
    runs: number,
  ) {
    const read = runs === 1 ? "1 run" : `${runs.toLocaleString("en")} runs`;
    super(`${name}: the file ends early, as when a download is cut. It has ${read} before the cut.`, name);
  }
}

async function judge(gathered: Map<Input, Fetched>, pins: string[], options: PassOptions): Promise<Catalog> {
  const files = [...gathered.values()].flatMap((each) => each.files);
  const core = await engine();
  const handle = await load(files, { ...options, pins });
  // The first slice lists the operations, which most pages need. It is kept out of the first page's task.
  await pause();
  core.call("prepare", { catalog: handle });
  const report = core.call("report", { catalog: handle });
  const shares = core.call("inspect", { catalog: handle }).files;
  await pause();

  const parts = new Map<string, Part>();
  let firstFile = 0;
  for (const [input, fetched] of gathered) {
    const end = firstFile + fetched.files.length;
    parts.set(idOf(input), { ...fetched, firstFile, shares: shares.slice(firstFile, end) });
    firstFile = end;
  }
  return { core, handle, report, files, pins, parts };
}

function cutShort(input: Input, { parts }: Catalog): EndsEarlyError | undefined {
  const { files = [], shares = [] } = (input.whole && parts.get(idOf(input))) || {};
  const cut = shares.findIndex(({ endsEarly }) => endsEarly);
  return cut < 0 ? undefined : new EndsEarlyError(input, files[cut]?.name ?? "", shares[cut]?.runs ?? 0);
}

/** `expect` are the author's pins. It rejects only for a refusal that is no one input's. */
export async function assemble(
  wanted: OpenList,
  expect: string[],
  options: PassOptions & { signal: AbortSignal },
): Promise<Assembly> {
  const resolving = wanted.map(async (item): Promise<Item> => (item.kind !== "pin" && item.resolve?.()) || item);
  const list = await Promise.all(resolving);
  const pins = [...expect, ...pinsOf(list).map(({ value }) => value)];
  const failures = new Map<Input, RefusalError>();

  const gathering = inputsOf(list).map(async (input): Promise<[Input, Fetched][]> => {
    try {
      return input.failure ? [] : [[input, await input.gather(options.signal)]];
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      failures.set(input, error);
      return [];
    }
  });
  const gathered = new Map((await Promise.all(gathering)).flat());

  function setAside(input: Input, refusal: RefusalError): void {
    failures.set(input, refusal);
    gathered.delete(input);
  }

  /** Gives nothing if it has set an input aside. */
  async function attempt(): Promise<Catalog | undefined> {
    try {
      const catalog = await judge(gathered, pins, options);
      const cuts = [...gathered.keys()].flatMap((input) => cutShort(input, catalog) ?? []);
      if (cuts.length === 0) return catalog;
      catalog.core.call("free", { handle: catalog.handle });
      for (const cut of cuts) setAside(cut.input, cut);
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      const isNamed = ({ name, url }: InputFile) => error.file === name || error.file === url;
      // Of two with one name, the earlier has been read before.
      const [refused] = [...gathered].findLast(([, { files }]) => files.some(isNamed)) ?? [];
      if (!refused) throw error;
      setAside(refused, error);
    }
    return undefined;
  }

  let catalog: Catalog | undefined;
  while (!catalog && gathered.size > 0) catalog = await attempt();
  return { catalog, list: mapInputs(list, (input) => ({ ...input, failure: input.failure ?? failures.get(input) })) };
}
