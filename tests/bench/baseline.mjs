// What a user would write in place of kiview. It checks the claimed digests of an export and nothing else.
import canonicalize from "canonicalize";

const claimColumns = {
  workloads: "workloadDigest",
  implementations: "implementationDigest",
  operations: "semanticDigest",
  serving_runs: "runDigest",
  model_revisions: "modelDigest",
  serving_configurations: "configurationDigest",
  serving_stack_revisions: "stackDigest",
  serving_workloads: "workloadDigest",
};

function claimsOf({ table, row }) {
  if (table !== "benchmark_runs") return table in claimColumns ? [[row.manifest, row[claimColumns[table]]]] : [];
  const { run, protocol, environment } = row.manifest;
  return [
    [run, row.runDigest],
    [protocol, row.protocolKey],
    [environment, row.environmentKey],
  ];
}

/** Yields the canonical text of each manifest with its claimed digest, one row at a time. */
export function* claims(jsonLines) {
  for (const line of jsonLines.split("\n")) {
    if (!line) continue;
    for (const [{ apiVersion, kind, spec }, claimed] of claimsOf(JSON.parse(line))) {
      yield [canonicalize({ apiVersion, kind, spec }), claimed];
    }
  }
}

/** libzstd as wasm, for platforms with no decoder of their own. */
export async function unzstd(bytes) {
  const { ZSTDDecoder } = await import("zstddec");
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return decoder.decode(bytes);
}
