// The app's URL: the query says what is loaded, and the fragment is the route.
import { beside, home } from "./home.ts";
import { absolute, fromQuery, isListParameter, type OpenList, toQuery } from "./items.ts";

const query = (): URLSearchParams => new URLSearchParams(location.search);

/** Slashes and colons need no escaping in a query, and an address reads better with them. */
const readable = (parameters: URLSearchParams): string =>
  parameters.size > 0 ? `?${parameters}`.replaceAll("%2F", "/").replaceAll("%3A", ":") : "";

export const addressedRoute = (): string | undefined =>
  location.hash.startsWith("#/") ? location.hash.slice(1) : undefined;

export const addressedSetting = (name: "site" | "theme"): string | null => query().get(name);

export function addressedList(site: string): OpenList {
  const { items, pins } = fromQuery(query(), site);
  // The one-file viewer makes no request, whatever its address says.
  return { items: items.filter(({ name }) => !home.alone || ["default", "files", "tour"].includes(name)), pins };
}

export const sameAddress = (a: OpenList, b: OpenList): boolean => `${toQuery(a)}` === `${toQuery(b)}`;

/** Parameters that are not about the records stay. Without a list, those that are stay too. */
export function writeAddress(route: string, list: OpenList | undefined, replace: boolean): void {
  const url = new URL(location.href);
  url.hash = route;
  if (list) {
    const others = [...query()].filter(([name]) => !isListParameter(name));
    url.search = readable(new URLSearchParams([...toQuery(list), ...others]));
  }
  if (url.href !== location.href) history[replace ? "replaceState" : "pushState"](null, "", url);
}

/** The address of the app with a widget's records open, less the route. */
export function appAddress({ items, pins }: OpenList, site: string | null): string {
  const reachable = items.map((item) => (item.name === "src" ? { ...item, value: absolute(item.value) } : item));
  const parameters = toQuery({ items: reachable, pins });
  if (site) parameters.set("site", site);
  return beside(`index.html${readable(parameters)}`);
}
