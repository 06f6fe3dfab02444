#include "core/analysis/ranking.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/analysis/lookup.hpp"
#include "core/base/sort.hpp"
#include "core/base/text.hpp"

namespace kiview::analysis {
namespace {

constexpr double kStaleAfter = 180 * kDay;

bool ties(const Run& a, const Run& b, bool strict) {
  if (a.value() == b.value()) return true;
  return strict && a.confidence && b.confidence && a.confidence->low <= b.confidence->high &&
         b.confidence->low <= a.confidence->high;
}

bool lists_before(const Run* a, const Run* b) {
  return std::tie(b->lifecycle.evidence, b->observed, a->entry->id, a->digest) <
         std::tie(a->lifecycle.evidence, a->observed, b->entry->id, b->digest);
}

void rank(Cohort& cohort) {
  std::vector<Run*> runs;
  std::ranges::copy_if(cohort.runs, std::back_inserter(runs),
                       [](const Run* run) { return reasons_unranked(*run).empty(); });
  cohort.strict = !cohort.serving && std::ranges::none_of(runs, &Run::source_native);
  sort_by(runs,
          [](const Run* a, const Run* b) { return a->value() != b->value() ? beats(*a, *b) : lists_before(a, b); });

  std::uint32_t place = 0;
  for (auto first = runs.begin(); first != runs.end();) {
    const auto joins = [&](auto next) {
      if (!cohort.strict) return ties(**first, **next, false);
      return std::all_of(first, next, [&](const Run* member) { return ties(*member, **next, true); });
    };
    auto last = first + 1;
    while (last != runs.end() && joins(last)) ++last;
    sort_by(std::span(first, last), lists_before);
    ++place;
    for (Run* run : std::span(first, last)) {
      run->rank = place;
      run->tied_with_previous = run != *first;
    }
    first = last;
  }
  cohort.ranked.assign(runs.begin(), runs.end());
  cohort.records = replay_records(cohort.ranked);
}

/// Lists `run` under all that `manifest` names. Its operation is its workload's, whatever its implementation names.
void list_run(const Run& run, const Manifest& manifest) {
  if (manifest.project != nullptr) manifest.project->runs.push_back(&run);
  if (manifest.kind == Kind::implementation) return;
  for (const Link& link : manifest.links) {
    if (link.target == nullptr) continue;
    link.target->runs.push_back(&run);
    list_run(run, *link.target);
  }
}

/// The site only appends events, so a run that has since lost its rank, or was imported late, explains a difference.
bool is_explained(const Cohort& cohort, const Run& run) {
  return std::ranges::any_of(cohort.runs, [&](const Run* other) {
    if (other->rank == 0) return other->exported;
    return other->observed <= run.observed && other->entry->id > run.entry->id;
  });
}

}  // namespace

std::vector<std::string> reasons_unranked(const Run& run) {
  std::vector<std::string> reasons;
  if (!run.passed()) {
    std::string status = cat("STATUS_", run.status);
    for (char& c : status) c = is_letter(c) ? static_cast<char>(c & ~0x20) : c;
    reasons.push_back(std::move(status));
  }
  if (run.exported && !run.lifecycle.published) reasons.emplace_back("UNPUBLISHED");
  if (run.lifecycle.retracted) reasons.emplace_back("RETRACTED");
  if (run.lifecycle.superseded) reasons.emplace_back("SUPERSEDED");
  if (!run.primary) reasons.emplace_back("MISSING_PRIMARY_METRIC");
  if (run.broken) reasons.emplace_back("FAILED_CHECKS");
  if (run.outside_pin) reasons.emplace_back("UNPINNED");
  if (!run.exported) reasons.emplace_back("NOT_IN_EXPORT");
  return reasons;
}

bool beats(const Run& a, const Run& b) {
  return a.kind == Kind::serving_run ? a.value() > b.value() : a.value() < b.value();
}

std::vector<const Run*> replay_records(std::vector<const Run*> runs) {
  sort_by(runs, [](const Run* a, const Run* b) {
    return std::tie(a->observed, a->entry->id, a->digest) < std::tie(b->observed, b->entry->id, b->digest);
  });
  std::vector<const Run*> records;
  for (const Run* run : runs) {
    if (records.empty() || beats(*run, *records.back())) records.push_back(run);
  }
  return records;
}

bool is_stale(const Run& run, Instant now) { return run.observed && now - *run.observed > kStaleAfter; }

void rank_cohorts(Catalog& catalog) {
  std::vector<Cohort*> cohorts;
  for (Cohort& cohort : catalog.cohorts) {
    rank(cohort);
    cohorts.push_back(&cohort);
  }
  sort_by_number(cohorts, [](const Cohort* cohort) { return -static_cast<double>(cohort->ranked.size()); });
  for (std::uint32_t place = 0; place < cohorts.size(); ++place) cohorts[place]->place = place;
  for (const Kind kind : {Kind::run, Kind::serving_run}) {
    for (const Manifest* run : catalog.all(kind)) list_run(*as_run(run), *run);
  }
}

void check_history(Catalog& catalog) {
  const auto warn = [&](const Run& run, const Origin& origin, std::string message) {
    const std::string subject = run.cohort->key.value_or(run.digest).text();
    catalog.report({Issue::history_mismatch, subject, std::move(message), origin, "", "", &run});
  };
  std::unordered_set<const Run*> published;
  for (const EventRow& event : catalog.events) {
    const Entry* const entry = catalog.find(Kind::run, event.run_id, event.origin);
    if (entry == nullptr) continue;
    const Run& run = *as_run(entry->manifest);
    const Cohort& cohort = *run.cohort;
    published.insert(&run);
    const auto record = std::ranges::find(cohort.records, &run);
    const Entry* const previous = catalog.find(Kind::run, event.previous_run_id, event.origin);
    const bool replayed =
        record != cohort.records.end() && (previous != nullptr ? previous->manifest : nullptr) ==
                                              (record == cohort.records.begin() ? nullptr : record[-1]);
    if (cohort.key && !run.broken && Digest::parse(event.key) != cohort.key) {
      warn(run, event.origin, "a record event is filed under another group than its run's");
    } else if (!replayed && !is_explained(cohort, run)) {
      warn(run, event.origin, "a replay of the group does not give this record event");
    }
  }
  for (const Cohort& cohort : catalog.cohorts) {
    for (const Run* run : cohort.records) {
      const bool all_ranked =
          std::ranges::none_of(cohort.runs, [](const Run* peer) { return peer->exported && peer->rank == 0; });
      if (!cohort.serving && run->entry->origin.file->has_events && !published.contains(run) && all_ranked) {
        warn(*run, run->entry->origin, "this run set a record, and no event was published for it");
      }
    }
  }
}

}  // namespace kiview::analysis
