// Where an element's records come from. Each item has a name and a value, which the app keeps in its URL's query.
import { engine, RefusalError } from "../../engine.ts";
import { fromBlob, fromList, fromUrl, type InputFile } from "../../file.ts";
import { type Fetched, fetchImplementation, fetchPublished, fetchRun } from "../../site.ts";
import { beside, home } from "./home.ts";
import { forget, keep, keptKeys, recall } from "./store.ts";

export interface Item {
  name: string;
  value: string;
  /** Items with one key give the same bytes, so elements may share them. */
  key: string;
  /** Fetches at most once. */
  gather(signal: AbortSignal): Promise<Fetched>;
  /** Stores what was gathered for a later visit. */
  store?(): Promise<void>;
}

/** A catalog is a function of these alone. Adding a file or a pin makes a new list, and loads it from the start. */
export interface OpenList {
  items: Item[];
  pins: string[];
}

/** How many sets of picked files stay in the browser, and the most bytes that one may have. */
const keptSets = 8;
const keptBytes = 256 << 20;
const tour = { seed: 1, runs: 600 };

const only = (...files: InputFile[]): Fetched => ({ files, notes: [] });

function item(name: string, value: string, site: string, fetch: Item["gather"]): Item {
  let fetched: Fetched | undefined;
  const gather = async (signal: AbortSignal) => {
    fetched ??= await fetch(signal);
    return fetched;
  };
  return { name, value, key: JSON.stringify([name, value, site]), gather };
}

/** Later ones sort later. */
const uniqueId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

export const absolute = (url: string): string =>
  URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : url;

export function urlItem(url: string, inFolder = false, name = url): Item {
  const file = fromUrl(absolute(url), { name, inFolder });
  const made = item(inFolder ? "found" : "src", url, "", async () => only(file));
  return { ...made, key: JSON.stringify([absolute(url), inFolder]) };
}

function listedItem(url: string): Item {
  return item("list", url, "", async (signal) => ({ files: await fromList(absolute(url), signal), notes: [] }));
}

export const sampleItem = (): Item => urlItem(beside("sample.jsonl"), false, "sample.jsonl");

/** The same item, but shared with no other element, and so read afresh. */
export const unshared = (shared: Item): Item => ({ ...shared, key: uniqueId() });

export function filesItem(files: InputFile[]): Item {
  const id = uniqueId();
  let stored = files.reduce((sum, { size }) => sum + (size ?? 0), 0) > keptBytes;
  async function store(): Promise<void> {
    if (stored) return;
    stored = true;
    await keep(`files/${id}`, files);
    const sets = (await keptKeys()).filter((key) => key.startsWith("files/"));
    await Promise.all(sets.slice(0, -keptSets).map(forget));
  }
  return { ...item("files", id, "", async () => only(...files)), store };
}

async function recallFiles(id: string): Promise<Fetched> {
  const files = await recall(`files/${id}`);
  if (!files) throw new RefusalError("this page was made from files that this browser does not have. Open them again.");
  return only(...files);
}

export const publishedKey = (site: string): string => `published/${site}`;

export function publishedItem(site: string): Item {
  let unstored: InputFile[] | undefined;
  const made = item("published", "1", site, async (signal) => {
    const stored = await recall(publishedKey(site));
    if (stored) return only(...stored);
    const fetched = await fetchPublished({ site, signal });
    unstored = fetched.files;
    return fetched;
  });
  async function store(): Promise<void> {
    const files = unstored;
    unstored = undefined;
    if (files) await keep(publishedKey(site), files);
  }
  return { ...made, store };
}

/** Where `serving` is not true, both kinds of run are tried. */
export function runItem(reference: string, serving: boolean | null, site: string): Item {
  const name = serving ? "serving-run" : "run";
  return item(name, reference, site, (signal) => fetchRun({ reference, serving }, { site, signal }));
}

export const isRun = ({ name }: Item): boolean => name === "run" || name === "serving-run";

export function sourceCodeItem(slug: string, site: string): Item {
  return item("source", slug, site, async (signal) => only(await fetchImplementation(slug, { site, signal })));
}

export function tourItem(): Item {
  return item("tour", "1", "", async () => {
    const { text, fileName } = (await engine()).call("generate", tour);
    return only(fromBlob(new Blob([text]), { name: fileName }));
  });
}

/** What the app opens when given nothing: the one-file viewer's own records, the stored catalog, or the sample. */
export function defaultItem(site: string): Item | undefined {
  const evidence = home.alone?.evidence;
  if (home.alone && !evidence) return undefined;
  return item("default", "1", site, async (signal) => {
    const files = evidence ? [evidence] : await recall(publishedKey(site));
    return files ? only(...files) : sampleItem().gather(signal);
  });
}

export const isDefault = ({ name }: Item): boolean => name === "default";

/** Each item that a query can name. */
const readers: Record<string, (value: string, site: string) => Item | undefined> = {
  default: (_, site) => defaultItem(site),
  src: (url) => urlItem(url),
  found: (url) => urlItem(url, true),
  list: listedItem,
  files: (id) => item("files", id, "", () => recallFiles(id)),
  published: (_, site) => publishedItem(site),
  run: (reference, site) => runItem(reference, null, site),
  "serving-run": (reference, site) => runItem(reference, true, site),
  source: sourceCodeItem,
  tour: tourItem,
};

export const isListParameter = (name: string): boolean => name === "expect" || Object.hasOwn(readers, name);

export function fromQuery(query: URLSearchParams, site: string): OpenList {
  const items = [...query].flatMap(([name, value]) => (isListParameter(name) && readers[name]?.(value, site)) || []);
  return { items, pins: query.getAll("expect") };
}

export function toQuery({ items, pins }: OpenList): URLSearchParams {
  const named = items.every(isDefault) ? [] : items.map(({ name, value }) => [name, value]);
  return new URLSearchParams([...named, ...pins.map((pin) => ["expect", pin])]);
}
