// The messages that cross into the wasm module. wasm/calls.cpp is the other side.
//
// The module exports four functions:
//   kv_buffer(size)       room for the next request or chunk; returns its address
//   kv_call(size)         runs the UTF-8 JSON request in the buffer, `{ "call": NAME, ...arguments }`
//   kv_push(load, size)   gives the chunk in the buffer to a load's current file
//   kv_reply_size()       the length of the UTF-8 JSON reply, whose address the two above return
// A reply is the call's result, or `{ "refusal": Refusal }`.

/** Why there is no verdict. The command line prints `message` and exits with 2. */
export interface Refusal {
  /** The cause, after the file and line where there are any. */
  message: string;
  file: string | null;
  line: number | null;
}

export interface Finding {
  code: string;
  severity: "error" | "gap" | "warning" | "note";
  subject: string;
  message: string;
  file: string | null;
  line: number | null;
  expected: string | null;
  actual: string | null;
}

export interface Report {
  format: "kiview-report/1";
  verdict: "verified" | "partial" | "failed";
  pinned: boolean;
  counts: { runs: number; servingRuns: number; cohorts: number };
  findings: Finding[];
}

/** A load in progress, which becomes a catalog under the same number. 0 is the empty catalog. */
export type Handle = number;

/** What a page depends on besides its route and the records. */
export interface Setting {
  /** `app` adds the top bar, `widget` is an embedded element, and `document` leaves out all that needs a viewer. */
  host: "app" | "widget" | "document";
  /** A widget has been opened out from its compact card. */
  expanded?: boolean;
  site?: string;
  /** Digests of the runs collected for comparison. */
  collected?: string[];
  /** The viewer can fetch: false in the one-file viewer, where pages then offer nothing that needs the network. */
  online?: boolean;
  /** The published catalog is stored in the browser. */
  stored?: boolean;
}

export interface Output {
  text: string;
  exitCode: number;
}

export interface Download {
  text: string;
  fileName: string;
  mediaType: string;
}

export interface FileOptions {
  /** For messages only: a path, an address or a file name. */
  name: string;
  /** Found in a folder rather than named. Such a file pins nothing, and is skipped with a note if it is unknown. */
  found?: boolean;
  /** The id or digest of the run that this reply must hold. */
  asked?: string;
  /** Which of the user's inputs it belongs to, where a folder gives several files; `diff` compares 0 with 1. */
  input?: number;
  /** It came with a Content-Encoding, so these are not the bytes that were sent. A download learns it when opened. */
  unpacked?: boolean;
}

type Done = Record<string, never>;

/** Each call's arguments and result. A load runs `begin`, then `file`, pushes and `endFile` for each file, then `step`s. */
export interface Calls {
  begin: [{ pins: string[]; now: number }, { load: Handle }];
  /** A second pass over a catalog's files, in the same order, that keeps the rows behind one page. */
  beginExtract: [{ catalog: Handle; route: string }, { load: Handle }];
  file: [{ load: Handle } & FileOptions, Done];
  endFile: [{ load: Handle }, Done];
  /** One slice of checking. An extraction is done at once, and gives its evidence and the route to open it on. */
  step: [{ load: Handle }, { done: boolean; evidence?: Download & { route: string; digest: string } }];
  free: [{ handle: Handle }, Done];

  /** One slice of building the search index, which the first search would otherwise do in one go. */
  prepare: [{ catalog: Handle }, { done: boolean }];
  report: [{ catalog: Handle }, Report];
  /** What a command prints, with its exit code. */
  print: [
    {
      catalog: Handle;
      command: "verify" | "digest" | "runs" | "search" | "diff";
      json?: boolean;
      allowPartial?: boolean;
      canonical?: boolean;
      query?: string;
    },
    Output,
  ];
  /** What a command says on standard error of the errors in its records. */
  errors: [{ catalog: Handle }, { lines: string[] }];
  /**
   * A page, or the table or chart with the id `block`, as a file. `report-json` and `report-md` give the report, and
   * `canonical` the hashed bytes of the manifest whose digest is `block`. Refuses a route that names nothing.
   */
  export: [{ catalog: Handle; route: string; format: string; block?: string; site?: string }, Download & Output];
  /** Builds a page and keeps it under the caller's number `view` for drawing. The result is the page model. */
  page: [{ catalog: Handle; view: number; route: string; setting: Setting }, object];
  dropView: [{ view: number }, Done];
  /**
   * The route for a route, a link, an id or a digest; `run` is set where it names a run. Given `site`, an address that
   * is a file's rather than a page's has none.
   */
  route: [
    { text: string; site?: string },
    { route: string | null; run: { reference: string; serving: boolean | null } | null },
  ];
  /** An illustrative catalog, as export rows. */
  generate: [{ seed: number; runs: number }, Download];
}
