// Loopback servers: one for any handler, and one that plays the site from its captured replies.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename } from "node:path";
import { dataPath, exportPath } from "./data.mjs";

/** Gives the server's `url` (no last slash), the `requests` that it has had, and `close`. */
export async function listen(handler) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    handler(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

const anyOrigin = { "access-control-allow-origin": "*" };

/** A handler that gives one reply, which any origin may read. */
export const reply =
  (status, body = "", headers = {}) =>
  (_request, response) =>
    response.writeHead(status, { ...anyOrigin, "content-length": Buffer.byteLength(body), ...headers }).end(body);

/** Handlers for the ways in which a site fails. */
export const faults = {
  missing: reply(404, "404 Not Found"),
  busy: reply(429, "", { "retry-after": "3600", "access-control-expose-headers": "retry-after" }),
  server: reply(503, "unavailable"),
  html: reply(200, "<!doctype html><title>Sign in</title>", { "content-type": "text/html" }),
  stalled: (_request, response) => response.writeHead(200, anyOrigin).write("{"),
  cut: (_request, response) =>
    response.writeHead(200, { ...anyOrigin, "content-length": 1000 }).write("{", () => response.destroy()),
  blocked: (_request, response) => response.end("{}"),
};

/** The captured exchanges: `{ method, path, status, headers, body, note }`, with `body` read. */
export function captured() {
  return JSON.parse(readFileSync(dataPath("site-api/index.json"), "utf8")).map((entry) => ({
    ...entry,
    body: entry.body ? readFileSync(dataPath(`site-api/${entry.body}`)) : "",
  }));
}

/**
 * The site, with its redirect pointed at an export and a latest.json under /exports/ on the same server.
 * `routes` maps each path with its query to a handler, and a test may change it. Other paths get a 404.
 */
export async function replaySite() {
  const routes = new Map();
  for (const { method, path, status, body, headers } of captured()) {
    if (method === "GET") routes.set(path, reply(status, body, headers));
  }
  const location = `/exports/${basename(exportPath())}`;
  routes.set("/api/v1/exports/catalog.jsonl.zst", reply(302, "", { location }));
  routes.set(location, reply(200, readFileSync(exportPath())));
  routes.set("/exports/latest.json", reply(200, readFileSync(dataPath("exports/latest.json"))));
  const server = await listen((request, response) => (routes.get(request.url) ?? faults.missing)(request, response));
  return { ...server, routes };
}
