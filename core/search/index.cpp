#include "core/search/index.hpp"

#include <algorithm>

#include "core/analysis/lookup.hpp"
#include "core/analysis/names.hpp"
#include "core/base/sort.hpp"
#include "core/base/text.hpp"

namespace kiview::search {
namespace {

Operation describe(const Catalog& catalog, const Manifest& manifest) {
  Operation operation{.manifest = &manifest,
                      .family = std::string(manifest.open().at("spec.family").text()),
                      .tags = analysis::tags_of(manifest),
                      .cohorts = analysis::cohorts_of(manifest.runs)};
  // A run can reach it through an altered workload that its group's lead does not follow.
  std::erase_if(operation.cohorts, [&](const Cohort* cohort) { return cohort->lead().operation() != &manifest; });
  for (const Cohort* cohort : operation.cohorts) {
    const std::string_view gpu = analysis::short_gpu(analysis::name_of(cohort->lead().environment()));
    if (!std::ranges::contains(operation.gpus, gpu)) operation.gpus.push_back(gpu);
  }
  for (const Run* run : manifest.runs) operation.latest = std::max(operation.latest, run->observed);
  if (!manifest.runs.empty()) {
    const Source* const source = analysis::source_of(catalog, *manifest.runs[0]);
    operation.source = source != nullptr ? source->name : manifest.runs[0]->source_slug;
  }
  return operation;
}

}  // namespace

const std::vector<Operation>& Index::operations() {
  if (!operations_.empty()) return operations_;
  std::vector<const Manifest*> manifests(catalog_.all(Kind::operation).begin(), catalog_.all(Kind::operation).end());
  sort_by(manifests, [](const Manifest* a, const Manifest* b) {
    return a->runs.size() != b->runs.size() ? a->runs.size() > b->runs.size()
                                            : reads_before(analysis::name_of(a), analysis::name_of(b));
  });
  for (const Manifest* manifest : manifests) {
    places_[manifest] = operations_.size();
    operations_.push_back(describe(catalog_, *manifest));
  }
  for (const AliasRow& row : catalog_.aliases) {
    const Entry* const entry = catalog_.find(Kind::operation, row.operation_id, row.origin);
    if (entry == nullptr || !entry->manifest->heeds(row.origin)) continue;
    auto& aliases = operations_[places_[entry->manifest]].aliases;
    const auto place = std::ranges::lower_bound(aliases, row.alias);
    if (place == aliases.end() || *place != row.alias) aliases.emplace(place, row.alias);
  }
  return operations_;
}

const Operation& Index::operation(const Manifest& manifest) {
  const std::vector<Operation>& all = operations();
  return all[places_[&manifest]];
}

const std::vector<analysis::Axis>& Index::axes(const Manifest& workload) {
  const auto [found, added] = axes_.try_emplace(&workload);
  if (added) found->second = analysis::axes_of(workload);
  return found->second;
}

bool Index::prepare() {
  constexpr int kRecordsAtATime = 50;
  for (int record = 0; record < kRecordsAtATime && build_postings_; ++record) {
    if (build_postings_()) build_postings_ = nullptr;
  }
  return !build_postings_;
}

const Postings& Index::postings() {
  while (!prepare()) {
  }
  return postings_;
}

const std::vector<analysis::Candidate>& Index::sides() {
  if (!sides_) sides_ = analysis::candidates(catalog_, nullptr);
  return *sides_;
}

std::size_t Index::illustrative_runs() {
  const auto generated = [](const Run& run) {
    return run.illustrative || (!run.exported && analysis::dossier_of(run)["illustrative"].is_true());
  };
  if (!illustrative_runs_) illustrative_runs_ = std::ranges::count_if(catalog_.all_runs, generated);
  return *illustrative_runs_;
}

}  // namespace kiview::search
