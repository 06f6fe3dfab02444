// Where an element's records come from. Each origin has a name and a value, which the app keeps in its URL's query.
import { engine, RefusalError } from "../engine.ts";
import { type Fetched, fetchImplementation, fetchPublished, fetchRun } from "../site.ts";
import { fromBlob, fromList, fromUrl, type Source } from "../source.ts";
import { beside, home } from "./home.ts";
import { forget, keep, keptKeys, recall } from "./store.ts";

export interface Origin {
  name: string;
  value: string;
  /** Origins with one key give the same bytes, so elements may share them. */
  key: string;
  /** Fetches at most once. */
  gather(signal: AbortSignal): Promise<Fetched>;
  /** Stores what was gathered for a later visit. */
  store?(): Promise<void>;
}

/** A catalog is a function of these alone. Adding a file or a pin makes a new basis, and loads it from the start. */
export interface Basis {
  origins: Origin[];
  pins: string[];
}

/** How many sets of picked files stay in the browser, and the most bytes that one may have. */
const keptSets = 8;
const keptBytes = 256 << 20;
const tour = { seed: 1, runs: 600 };

const only = (...sources: Source[]): Fetched => ({ sources, notes: [] });

function origin(name: string, value: string, site: string, fetch: Origin["gather"]): Origin {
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

export function urlOrigin(url: string, found = false, name = url): Origin {
  const source = fromUrl(absolute(url), { name, found });
  const made = origin(found ? "found" : "src", url, "", async () => only(source));
  return { ...made, key: JSON.stringify([absolute(url), found]) };
}

function listOrigin(url: string): Origin {
  return origin("list", url, "", async (signal) => ({ sources: await fromList(absolute(url), signal), notes: [] }));
}

export const sampleOrigin = (): Origin => urlOrigin(beside("sample.jsonl"), false, "sample.jsonl");

/** The same origin, but shared with no other element, and so read afresh. */
export const unshared = (shared: Origin): Origin => ({ ...shared, key: uniqueId() });

export function filesOrigin(sources: Source[]): Origin {
  const id = uniqueId();
  let stored = sources.reduce((sum, { size }) => sum + (size ?? 0), 0) > keptBytes;
  async function store(): Promise<void> {
    if (stored) return;
    stored = true;
    await keep(`files/${id}`, sources);
    const sets = (await keptKeys()).filter((key) => key.startsWith("files/"));
    await Promise.all(sets.slice(0, -keptSets).map(forget));
  }
  return { ...origin("files", id, "", async () => only(...sources)), store };
}

async function recallFiles(id: string): Promise<Fetched> {
  const sources = await recall(`files/${id}`);
  if (!sources)
    throw new RefusalError("this page was made from files that this browser does not have. Open them again.");
  return only(...sources);
}

export const publishedKey = (site: string): string => `published/${site}`;

export function publishedOrigin(site: string): Origin {
  let unstored: Source[] | undefined;
  const made = origin("published", "1", site, async (signal) => {
    const stored = await recall(publishedKey(site));
    if (stored) return only(...stored);
    const fetched = await fetchPublished({ site, signal });
    unstored = fetched.sources;
    return fetched;
  });
  async function store(): Promise<void> {
    const sources = unstored;
    unstored = undefined;
    if (sources) await keep(publishedKey(site), sources);
  }
  return { ...made, store };
}

/** Where `serving` is not true, both kinds of run are tried. */
export function runOrigin(reference: string, serving: boolean | null, site: string): Origin {
  const name = serving ? "serving-run" : "run";
  return origin(name, reference, site, (signal) => fetchRun({ reference, serving }, { site, signal }));
}

export const isRun = ({ name }: Origin): boolean => name === "run" || name === "serving-run";

export function sourceCodeOrigin(slug: string, site: string): Origin {
  return origin("source", slug, site, async (signal) => only(await fetchImplementation(slug, { site, signal })));
}

export function tourOrigin(): Origin {
  return origin("tour", "1", "", async () => {
    const { text, fileName } = (await engine()).call("generate", tour);
    return only(fromBlob(new Blob([text]), { name: fileName }));
  });
}

/** What the app opens when given nothing: the one-file viewer's own records, the stored catalog, or the sample. */
export function defaultOrigin(site: string): Origin | undefined {
  const evidence = home.alone?.evidence;
  if (home.alone && !evidence) return undefined;
  return origin("default", "1", site, async (signal) => {
    const sources = evidence ? [evidence] : await recall(publishedKey(site));
    return sources ? only(...sources) : sampleOrigin().gather(signal);
  });
}

export const isDefault = ({ name }: Origin): boolean => name === "default";

/** Each origin that a query can name. */
const readers: Record<string, (value: string, site: string) => Origin | undefined> = {
  default: (_, site) => defaultOrigin(site),
  src: (url) => urlOrigin(url),
  found: (url) => urlOrigin(url, true),
  list: listOrigin,
  files: (id) => origin("files", id, "", () => recallFiles(id)),
  published: (_, site) => publishedOrigin(site),
  run: (reference, site) => runOrigin(reference, null, site),
  "serving-run": (reference, site) => runOrigin(reference, true, site),
  source: sourceCodeOrigin,
  tour: tourOrigin,
};

export const isBasisParameter = (name: string): boolean => name === "expect" || Object.hasOwn(readers, name);

export function fromQuery(query: URLSearchParams, site: string): Basis {
  const origins = [...query].flatMap(([name, value]) => (isBasisParameter(name) && readers[name]?.(value, site)) || []);
  return { origins, pins: query.getAll("expect") };
}

export function toQuery({ origins, pins }: Basis): URLSearchParams {
  const named = origins.every(isDefault) ? [] : origins.map(({ name, value }) => [name, value]);
  return new URLSearchParams([...named, ...pins.map((pin) => ["expect", pin])]);
}
