// A catalog ten times the export, in rows and in bytes: the export and nine copies in which every digest is new.
import { appendFileSync } from "node:fs";
import { claimColumns, digestOf, hash, jsonl, manifestOf, parseRows } from "../verify/records.mjs";

/** All copies use these rows, as they use the same protocols and environments. */
const shared = ["sources", "model_revisions", "serving_workloads"];
/** A change to these reaches every other manifest through its links. */
const roots = ["projects", "operations", "serving_stack_revisions"];

function comparisonKey(row, operation) {
  const { workloadDigest, protocolDigest, environmentDigest } = row.manifest.run.spec;
  return hash({
    v: 1,
    operation,
    workload: workloadDigest,
    protocol: protocolDigest,
    environment: environmentDigest,
    correctness: row.correctnessKey,
    metric: row.primaryUnit ? `${row.primaryMetric}:${row.primaryStatistic}:${row.primaryUnit}` : "none",
  });
}

/** The export lists each row after those that it names, so one pass renames everything. */
function copyOf(rows, copy) {
  const own = rows.filter(({ table }) => !shared.includes(table));
  const renamed = new Map(own.filter(({ row }) => row.id).map(({ row }) => [row.id, `${copy}${row.id.slice(1)}`]));
  const operations = new Map();
  return own.map((original) => {
    const entry = JSON.parse(JSON.stringify(original), (_, value) => renamed.get(value) ?? value);
    const { table, row } = entry;
    const rewrite = (column, value) => {
      renamed.set(original.row[column], value);
      row[column] = value;
    };
    if (roots.includes(table)) row.manifest.spec.copy = copy;
    if (row.slug) row.slug += `-${copy}`;
    if (table in claimColumns) rewrite(claimColumns[table], digestOf(manifestOf(entry)));
    if (table === "workloads") operations.set(row.id, row.manifest.spec.operationSpecDigest);
    if (table === "benchmark_runs") rewrite("comparisonKey", comparisonKey(row, operations.get(row.workloadId)));
    return entry;
  });
}

export function writeTenfold(path, exportText) {
  const rows = parseRows(exportText);
  for (let copy = 0; copy < 10; copy++) appendFileSync(path, jsonl(copy === 0 ? rows : copyOf(rows, copy)));
}
