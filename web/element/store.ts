// Files kept in the browser: the published catalog, and those picked lately, so that a reload finds them again.
// Storage may be full or forbidden. Nothing depends on it, so then nothing is kept.
import { fromBlob, type Source } from "../source.ts";

interface Kept {
  name: string;
  found?: boolean;
  blob: Blob;
}

/** `work` makes requests in one transaction, and returns the one whose result is wanted. */
function transact<T>(work: (files: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  return new Promise<T>((resolve, reject) => {
    const opening = indexedDB.open("kiview", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = work(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

export async function keep(key: string, sources: Source[]): Promise<void> {
  const kept: Kept[] = [];
  for (const source of sources) {
    const chunks: BlobPart[] = [];
    for await (const chunk of await source.open()) chunks.push(chunk as BlobPart);
    kept.push({ name: source.name, found: source.found, blob: new Blob(chunks) });
  }
  await transact((files) => files.put(kept, key));
}

export async function recall(key: string): Promise<Source[] | undefined> {
  const kept = await transact<Kept[] | undefined>((files) => files.get(key));
  return kept?.map(({ blob, ...options }) => fromBlob(blob, options));
}

/** In alphabetical order. */
export async function keptKeys(): Promise<string[]> {
  return ((await transact((files) => files.getAllKeys())) ?? []).map(String);
}

export async function forget(key: string): Promise<void> {
  await transact((files) => files.delete(key));
}
