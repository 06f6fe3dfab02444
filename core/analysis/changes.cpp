#include "core/analysis/changes.hpp"

#include <algorithm>

#include "core/analysis/ranking.hpp"

namespace kiview::analysis {
namespace {

/// One input's own view of the runs, whatever the others say.
struct Side {
  HashMap<const Run*, const Entry*> entries;
  HashMap<std::string_view, std::vector<const Run*>> by_id;
  HashSet<std::string_view> superseded;

  Side(const Catalog& catalog, int input) {
    for (const Entry& entry : catalog.entries) {
      const Run* const run = as_run(entry.manifest);
      if (run == nullptr || entry.origin.file->input != input) continue;
      const Entry*& kept = entries[run];
      if (kept == nullptr || entry.lifecycle.retracted) kept = &entry;
      if (!entry.id.empty()) by_id[entry.id].push_back(run);
      if (entry.lifecycle.published && !entry.lifecycle.supersedes_id.empty())
        superseded.insert(entry.lifecycle.supersedes_id);
    }
  }

  [[nodiscard]] const Entry* find(const Run* run) const { return entries.get(run); }

  [[nodiscard]] const Run* best_of(const Cohort& cohort) const {
    const Run* best = nullptr;
    for (const Run* run : cohort.runs) {
      const Entry* const entry = find(run);
      // What the other input says of the run's life does not count here.
      if (entry == nullptr ||
          !eligible_but_for(*run, {Exclusion::retracted, Exclusion::superseded, Exclusion::outside_pin}))
        continue;
      if (!entry->lifecycle.published || entry->lifecycle.retracted || superseded.contains(entry->id)) continue;
      if (best == nullptr || beats(*run, *best)) best = run;
    }
    return best;
  }
};

void note_lifecycle(Changes& changes, const Run& run, const Lifecycle& before, const Lifecycle& after) {
  // Unpublishing takes a run off the site as surely as deleting its row.
  if (before.published && !after.published) changes.removed.push_back(&run);
  if (before.retracted != after.retracted) (after.retracted ? changes.retracted : changes.reinstated).push_back(&run);
}

/// The other run that `later` has under this entry's id.
const Run* rewrite_of(const Entry& entry, const Side& earlier, const Side& later) {
  const auto* const namesakes = later.by_id.find(entry.id);
  if (namesakes == nullptr) return nullptr;
  for (const Run* run : *namesakes) {
    const Entry* const known = earlier.find(run);
    if (run->kind == entry.manifest->kind && run != entry.manifest && (known == nullptr || known->id != entry.id))
      return run;
  }
  return nullptr;
}

}  // namespace

std::vector<int> inputs_with_runs(const Catalog& catalog) {
  std::vector<int> inputs;
  for (const File& file : catalog.files) {
    if (file.runs > 0 && !std::ranges::contains(inputs, file.input)) inputs.push_back(file.input);
  }
  return inputs;
}

bool is_damaged(const Catalog& catalog) {
  return std::ranges::any_of(catalog.findings, [](const Finding& finding) {
    return finding.severity() == Severity::error && finding.issue != Issue::conflict;
  });
}

Changes changes_between(const Catalog& catalog, int old_input, int new_input) {
  const Side earlier(catalog, old_input);
  const Side later(catalog, new_input);
  Changes changes;
  for (const Kind kind : {Kind::run, Kind::serving_run}) {
    for (const Run* run : runs_of(catalog, kind)) {
      const Entry* const before = earlier.find(run);
      const Entry* const after = later.find(run);
      if (const Run* rewrite = before != nullptr ? rewrite_of(*before, earlier, later) : nullptr) {
        changes.rewritten.push_back({run, rewrite});
      } else if ((before == nullptr) != (after == nullptr)) {
        (before == nullptr ? changes.added : changes.removed).push_back(run);
      } else if (before != nullptr) {
        if (after->form != Form::bundle && after->form != Form::alone)
          note_lifecycle(changes, *run, before->lifecycle, after->lifecycle);
        if (later.superseded.contains(after->id) && !earlier.superseded.contains(before->id))
          changes.superseded.push_back(run);
      }
    }
  }
  HashSet<const Run*> rewrites;
  for (const Replacement& rewrite : changes.rewritten) rewrites.insert(rewrite.after);
  std::erase_if(changes.added, [&](const Run* run) { return rewrites.contains(run); });

  for (const Cohort& cohort : catalog.cohorts) {
    const Run* const before = earlier.best_of(cohort);
    const Run* const after = later.best_of(cohort);
    if (before != nullptr && after != nullptr && beats(*after, *before)) changes.records.push_back({before, after});
  }
  return changes;
}

}  // namespace kiview::analysis
