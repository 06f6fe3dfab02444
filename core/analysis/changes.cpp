#include "core/analysis/changes.hpp"

#include <algorithm>

namespace kiview::analysis {
namespace {

/// One input's own view of the runs, whatever the others say.
struct Snapshot {
  HashMap<const Run*, const Account*> accounts;
  HashMap<std::string_view, Runs> by_id;
  HashSet<std::string_view> superseded;

  Snapshot(const Catalog& catalog, int input) {
    for (const Account& account : catalog.accounts()) {
      const Run* const run = as_run(catalog.manifest(account.manifest));
      if (run == nullptr || catalog.file(account.file).input != input) continue;
      const Account*& kept = accounts[run];
      if (kept == nullptr || account.lifecycle().retracted) kept = &account;
      if (!account.id().empty()) by_id[account.id()].push_back(run);
      if (account.lifecycle().published && !account.supersedes_id().empty()) superseded.insert(account.supersedes_id());
    }
  }

  [[nodiscard]] const Account* find(const Run* run) const { return lookup(accounts, run); }

  [[nodiscard]] const Run* best_of(const Group& group) const {
    const Run* best = nullptr;
    for (const Run* run : group.runs()) {
      const Account* const account = find(run);
      if (account == nullptr) continue;
      // What the other input says of the run's life does not count here.
      Eligibility own = run->eligibility();
      own.lifecycle = account->lifecycle();
      own.lifecycle.superseded = superseded.contains(account->id());
      if (own.eligible({Exclusion::outside_pin}) && (best == nullptr || run->beats(*best))) best = run;
    }
    return best;
  }
};

void note_lifecycle(Changes& changes, const Run& run, const Lifecycle& before, const Lifecycle& after) {
  // Unpublishing takes a run off the site as surely as deleting its row.
  if (before.published && !after.published) changes.removed.push_back(&run);
  if (before.retracted != after.retracted) (after.retracted ? changes.retracted : changes.reinstated).push_back(&run);
}

/// The other run that `later` has under the id that `run` had before.
const Run* rewrite_of(const Run& run, std::string_view id, const Snapshot& earlier, const Snapshot& later) {
  const auto namesakes = later.by_id.find(id);
  if (namesakes == later.by_id.end()) return nullptr;
  for (const Run* other : namesakes->second) {
    const Account* const known = earlier.find(other);
    if (other->kind() == run.kind() && other != &run && (known == nullptr || known->id() != id)) return other;
  }
  return nullptr;
}

}  // namespace

std::vector<int> inputs_with_runs(const Catalog& catalog) {
  std::vector<int> inputs;
  for (const File& file : catalog.files()) {
    const int input = file.input.value_or(0);
    if (file.read->runs > 0 && !std::ranges::contains(inputs, input)) inputs.push_back(input);
  }
  return inputs;
}

bool can_compare_exports(const Catalog& catalog) {
  HashSet<int> inputs;
  for (const File& file : catalog.files()) {
    if (file.read->has_rows && file.read->runs > 0) inputs.insert(file.input.value_or(0));
  }
  return inputs.size() > 1;
}

std::optional<Instant> publication_of(const Account& account) {
  return parse_instant(account.text(account->published_at));
}

std::vector<Edition> editions_by_age(const Catalog& catalog) {
  HashMap<int, std::optional<Instant>> dates;
  for (const Account& account : catalog.accounts()) {
    std::optional<Instant>& date = dates[catalog.file(account.file).input.value_or(0)];
    date = std::max(date, publication_of(account));
  }
  std::vector<Edition> editions;
  for (const File& file : catalog.files()) {
    const int input = file.input.value_or(0);
    if (file.read->runs > 0 && !std::ranges::contains(editions, input, &Edition::input))
      editions.push_back({input, &file, dates[input]});
  }
  std::ranges::sort(editions, {}, [](const Edition& each) {
    return std::tuple(each.file->read->has_rows, each.published, each.input);
  });
  return editions;
}

bool is_damaged(const Catalog& catalog) {
  return std::ranges::any_of(catalog.findings(), [](const Finding& finding) {
    return finding.severity() == Severity::error && finding.issue != Issue::conflict;
  });
}

Changes changes_between(const Catalog& catalog, int old_input, int new_input) {
  const Snapshot earlier(catalog, old_input);
  const Snapshot later(catalog, new_input);
  Changes changes;
  for (const Kind kind : {Kind::run, Kind::serving_run}) {
    for (const Run* run : runs_of(catalog, kind)) {
      const Account* const before = earlier.find(run);
      const Account* const after = later.find(run);
      if (const Run* rewrite = before != nullptr ? rewrite_of(*run, before->id(), earlier, later) : nullptr) {
        changes.rewritten.push_back({run, rewrite});
      } else if ((before == nullptr) != (after == nullptr)) {
        (before == nullptr ? changes.added : changes.removed).push_back(run);
      } else if (before != nullptr) {
        ++changes.shared;
        if (after->form() != Form::bundle && after->form() != Form::alone)
          note_lifecycle(changes, *run, before->lifecycle(), after->lifecycle());
        if (later.superseded.contains(after->id()) && !earlier.superseded.contains(before->id()))
          changes.superseded.push_back(run);
      }
    }
  }
  HashSet<const Run*> rewrites;
  for (const Replacement& rewrite : changes.rewritten) rewrites.insert(rewrite.after);
  std::erase_if(changes.added, [&](const Run* run) { return rewrites.contains(run); });

  for (const Group& group : catalog.groups()) {
    const Run* const before = earlier.best_of(group);
    const Run* const after = later.best_of(group);
    if (before != nullptr && after != nullptr && after->beats(*before)) changes.records.push_back({before, after});
  }
  return changes;
}

}  // namespace kiview::analysis
