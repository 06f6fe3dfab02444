// Eligibility, ranks and record history under the site's ranking-v1 policy.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/catalog/catalog.hpp"

namespace kiview::analysis {

/// Why a run has no rank: the site's reasons, then kiview's own. Empty when it is eligible.
std::vector<std::string> reasons_unranked(const Run& run);

/// Whether `a` is a strictly better result than `b`, in the same cohort.
bool beats(const Run& a, const Run& b);

/// The runs of one cohort that were each the best when they were observed, oldest first.
std::vector<const Run*> replay_records(std::vector<const Run*> runs);

bool is_stale(const Run& run, Instant now);

/// Fills in each cohort's ranks and records, and each manifest's list of runs.
void rank_cohorts(Catalog& catalog);

/// Compares the published record events with the replay.
void check_history(Catalog& catalog);

}  // namespace kiview::analysis
