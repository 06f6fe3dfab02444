#include "core/analysis/history.hpp"

#include <algorithm>
#include <utility>

#include "core/base/sort.hpp"

namespace kiview::analysis {
namespace {

/// The site only appends events, so a run that has since lost its rank explains any difference in its group.
bool has_lost_a_run(const Cohort& cohort) {
  return std::ranges::any_of(cohort.runs,
                             [](const Run* run) { return run->rank == 0 && (run->exported || run->broken); });
}

/// The runs whose events the site could not have got as a replay does. Ids follow the order of import, so one with a
/// greater id that was observed no later came in too late to count.
class Excuses {
 public:
  bool cover(const Run& run) {
    if (examined_.insert(run.cohort)) examine(*run.cohort);
    return excused_.contains(&run);
  }

 private:
  void examine(const Cohort& cohort) {
    std::vector<Run*> runs = cohort.runs;
    sort_by(runs, [](const Run* a, const Run* b) {
      return std::tie(a->observed, b->entry->id) < std::tie(b->observed, a->entry->id);
    });
    const bool all = has_lost_a_run(cohort);
    std::string_view latest_import;
    for (const Run* run : runs) {
      if (all || latest_import > run->entry->id) excused_.insert(run);
      if (run->rank != 0) latest_import = std::max(latest_import, run->entry->id);
    }
  }

  HashSet<const Cohort*> examined_;
  HashSet<const Run*> excused_;
};

struct Record {
  const Run* previous = nullptr;
  bool published = false;
};

}  // namespace

void check_history(Catalog& catalog) {
  const auto warn = [&](const Run& run, const Origin& origin, std::string message) {
    const std::string subject = run.cohort->key.value_or(run.digest).text();
    catalog.report({Issue::history_mismatch, subject, std::move(message), origin, "", "", &run});
  };
  HashMap<const Run*, Record> replay;
  for (const Cohort& cohort : catalog.cohorts) {
    const Run* previous = nullptr;
    for (const Run* run : cohort.records) replay[run].previous = std::exchange(previous, run);
  }

  Excuses excuses;
  for (const EventRow& event : catalog.events) {
    const Entry* const entry = catalog.find(Kind::run, event.run_id, event.origin);
    if (entry == nullptr) continue;
    const Run& run = *as_run(entry->manifest);
    const Entry* const previous = catalog.find(Kind::run, event.previous_run_id, event.origin);
    Record* const record = replay.contains(&run) ? &replay[&run] : nullptr;
    if (record != nullptr) record->published = true;
    const bool replayed = record != nullptr && record->previous == (previous != nullptr ? previous->manifest : nullptr);
    if (run.cohort->key && !run.broken && Digest::parse(event.key) != run.cohort->key) {
      warn(run, event.origin, "a record event is filed under another group than its run's");
    } else if (!replayed && !excuses.cover(run)) {
      warn(run, event.origin, "a replay of the group does not give this record event");
    }
  }

  for (const Cohort& cohort : catalog.cohorts) {
    if (cohort.serving || has_lost_a_run(cohort)) continue;
    for (const Run* run : cohort.records) {
      if (!run->entry->origin.file->has_events || replay[run].published) continue;
      warn(*run, run->entry->origin, "this run set a record, and no event was published for it");
    }
  }
}

}  // namespace kiview::analysis
