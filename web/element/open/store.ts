// Files kept in the browser: the published catalog, and those picked lately, so that a reload finds them again.
// Storage may be full or forbidden. Nothing depends on it, so then nothing is kept.
import { fromBlob, type InputFile } from "../../file.ts";

interface Kept {
  name: string;
  found?: boolean;
  blob: Blob;
}

/** `work` makes requests in one transaction, and returns the one whose result is wanted. */
function transact<T>(work: (table: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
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

export async function keep(key: string, files: InputFile[]): Promise<void> {
  const kept: Kept[] = [];
  for (const file of files) {
    const chunks: BlobPart[] = [];
    for await (const chunk of await file.open()) chunks.push(chunk as BlobPart);
    kept.push({ name: file.name, found: file.inFolder, blob: new Blob(chunks) });
  }
  await transact((table) => table.put(kept, key));
}

export async function recall(key: string): Promise<InputFile[] | undefined> {
  const kept = await transact<Kept[] | undefined>((table) => table.get(key));
  return kept?.map(({ blob, name, found }) => fromBlob(blob, { name, inFolder: found }));
}

/** In alphabetical order. */
export async function keptKeys(): Promise<string[]> {
  return ((await transact((table) => table.getAllKeys())) ?? []).map(String);
}

export async function forget(key: string): Promise<void> {
  await transact((table) => table.delete(key));
}
