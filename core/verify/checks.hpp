// The checks that need all of the input.
#pragma once

#include <array>

#include "core/base/limits.hpp"
#include "core/catalog/catalog.hpp"
#include "core/catalog/keys.hpp"

namespace kiview::verify {

/// Reports flaws and notes, and takes files with no record as source code. Refuses one that is nothing at all.
Status check_files(Catalog& catalog);

/// Marks the files that a pin or a named latest.json covers.
void pin_files(Catalog& catalog);
/// Puts manifests in digest order and picks the entry that speaks for each.
void choose_entries(Catalog& catalog);
/// Follows each manifest's digests to the manifests that they name.
void resolve_links(Catalog& catalog);
/// Marks the manifests that a pin covers, and reports the pins that cover nothing.
void pin_manifests(Catalog& catalog);

void check_conflicts(Catalog& catalog);
void check_id_links(Catalog& catalog);
void check_plain_rows(Catalog& catalog);

void check_keys(Catalog& catalog);

void check_claims(Catalog& catalog);
/// Says where one column disagrees in many rows whose manifests are intact.
void check_migrations(Catalog& catalog);
/// Marks and reports what lies outside a pinned file.
void check_outsiders(Catalog& catalog);
/// Reports where inputs disagree on what no digest covers.
void check_disputes(Catalog& catalog);
/// Marks the groups that damaged input may have held more of.
void mark_incomplete(Catalog& catalog);
void check_lookalikes(Catalog& catalog);
/// Spreads each error to every manifest whose chain holds it.
void mark_broken(Catalog& catalog);
/// Merges what the entries that count assert about each run.
void merge_lifecycles(Catalog& catalog);
void check_plausibility(Catalog& catalog);
void trace_timings(Catalog& catalog);

/// In the order in which they run, after `check_files`. Each may rely on those before it.
inline constexpr std::array kChecks = {
    pin_files,       choose_entries,   resolve_links,   pin_manifests,      check_conflicts,
    check_id_links,  check_plain_rows, form_cohorts,    compute_keys,       check_keys,
    check_claims,    check_lookalikes, mark_broken,     merge_lifecycles,   check_migrations,
    check_outsiders, check_disputes,   mark_incomplete, check_plausibility, trace_timings,
};

/// Leaves one finding for each subject and code, in a fixed order.
void order_findings(Catalog& catalog);

/// Reports that `subject`, which a record at `origin` names, is not loaded.
void report_missing(Catalog& catalog, std::string_view noun, std::string_view subject, const Origin& origin,
                    const Manifest* namer);

}  // namespace kiview::verify
