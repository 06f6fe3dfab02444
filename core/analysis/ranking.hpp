// Eligibility, ranks and record history under the site's ranking-v1 policy.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "core/catalog/catalog.hpp"

namespace kiview::analysis {

/// Why a run may have no rank, with what a reader most needs to know first.
enum class Exclusion : std::uint8_t {
  failed_checks,
  retracted,
  superseded,
  did_not_pass,
  outside_pin,
  not_exported,
  no_measurement,
  unpublished
};

/// Empty when the run is eligible.
std::vector<Exclusion> exclusions(const Run& run);
/// Whether nothing but these keeps the run from a rank.
bool eligible_but_for(const Run& run, std::initializer_list<Exclusion> excused);

/// In the site's style: "RETRACTED", "STATUS_TIMEOUT".
std::string code_of(Exclusion exclusion, const Run& run);
/// The first exclusion of a run that has no rank, in a word or two.
std::string_view unranked_word(const Run& run);

/// Whether `a` is a strictly better result than `b`, in the same cohort.
bool beats(const Run& a, const Run& b);

bool is_stale(const Run& run, Instant now);

/// Fills in each cohort's ranks and its place among the others.
void rank_cohorts(Catalog& catalog);
/// Fills in each cohort's records, from its ranked runs.
void replay_cohorts(Catalog& catalog);
/// Fills in each manifest's list of runs.
void list_runs(Catalog& catalog);

}  // namespace kiview::analysis
