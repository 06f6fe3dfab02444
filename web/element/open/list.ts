// What is open: a list of inputs and pins. It is never changed, only replaced, so undoing is opening the one before.
import type { RefusalError } from "../../refusal.ts";
import { type Input, type Item, idOf, type Pin } from "./items.ts";

/** A pin was given for the inputs that come before it. One that comes first waits for whatever is opened. */
export type OpenList = readonly Item[];

export const inputsOf = (list: OpenList): Input[] => list.filter((item) => item.kind !== "pin");
export const pinsOf = (list: OpenList): Pin[] => list.filter((item) => item.kind === "pin");

export const mapInputs = (list: OpenList, change: (input: Input) => Input): OpenList =>
  list.map((item) => (item.kind === "pin" ? item : change(item)));

/** An item that is there already is replaced where it stands. */
export const adding = (list: OpenList, added: OpenList): OpenList => [
  ...new Map([...list, ...added].map((item) => [idOf(item), item])).values(),
];

/** A pin goes with the last of the inputs that it `matches`, or if there are none, of those that it was given for. */
export function removing(list: OpenList, removed: OpenList, matches: (pin: Pin, input: Input) => boolean): OpenList {
  const isRemoved = (item: Item) => removed.some((each) => idOf(each) === idOf(item));
  return list.filter((item, place) => {
    if (isRemoved(item)) return false;
    if (item.kind !== "pin") return true;
    const matched = inputsOf(list).filter((input) => matches(item, input));
    const owners = matched.length > 0 ? matched : inputsOf(list.slice(0, place));
    return owners.length === 0 || !owners.every(isRemoved);
  });
}

export const failing = (list: OpenList, failure: RefusalError): OpenList =>
  mapInputs(list, (input) => ({ ...input, failure: input.failure ?? failure }));

export const retrying = (list: OpenList): OpenList => mapInputs(list, (input) => ({ ...input, failure: undefined }));
