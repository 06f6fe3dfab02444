// The ways in which a reader hands over files: the picker, a drop and a paste.
import { fromBlob, type Source } from "../source.ts";
import { h } from "./dom.ts";

const hidden = (path: string): boolean => /(^|\/)\./.test(path);
const inFolder = (file: File, name: string): Source[] => (hidden(name) ? [] : [fromBlob(file, { name, found: true })]);

/** Gives nothing if the reader backs out. */
export function pick(folder: boolean): Promise<Source[]> {
  const input = h("input", { type: "file", multiple: true, webkitdirectory: folder });
  return new Promise((resolve) => {
    input.addEventListener("cancel", () => resolve([]));
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])];
      resolve(files.flatMap((file) => (folder ? inFolder(file, file.webkitRelativePath) : fromBlob(file))));
    });
    input.click();
  });
}

async function walk(entry: FileSystemEntry): Promise<Source[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return inFolder(file, entry.fullPath.slice(1));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const sources: Source[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return sources;
    for (const child of batch) sources.push(...(await walk(child)));
  }
}

/** Must be called during the event, after which the browser takes the items back. */
async function transferred(data: DataTransfer): Promise<Source[]> {
  const items = [...data.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? walk(entry) : file ? [fromBlob(file)] : [];
  });
  return (await Promise.all(items)).flat();
}

export interface Receiver {
  dragging(over: boolean): void;
  files(sources: Promise<Source[]>, add: boolean): void;
  text(text: string): void;
}

/** The app takes drops and pastes anywhere in its document, until `signal`. */
export function receive(receiver: Receiver, signal: AbortSignal): void {
  const on = <Name extends keyof DocumentEventMap>(name: Name, listener: (event: DocumentEventMap[Name]) => void) =>
    document.addEventListener(name, listener, { signal });
  const hasFiles = (data: DataTransfer | null): data is DataTransfer => data?.types.includes("Files") ?? false;

  on("dragover", (event) => {
    if (!hasFiles(event.dataTransfer)) return;
    event.preventDefault();
    receiver.dragging(true);
  });
  on("dragleave", () => receiver.dragging(false));
  on("drop", (event) => {
    receiver.dragging(false);
    if (!hasFiles(event.dataTransfer)) return;
    event.preventDefault();
    receiver.files(transferred(event.dataTransfer), event.shiftKey);
  });
  on("paste", (event) => {
    const data = event.clipboardData;
    const text = data?.getData("text/plain") ?? "";
    // A text field keeps what is pasted into it, unless that is plainly a record.
    const forField = event.composedPath()[0] instanceof HTMLInputElement && !text.includes('"apiVersion"');
    if (hasFiles(data)) receiver.files(transferred(data), false);
    else if (text.trim() && !forField) receiver.text(text);
    else return;
    event.preventDefault();
  });
}
