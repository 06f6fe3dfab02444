#include "core/analysis/lookup.hpp"

#include <algorithm>

#include "core/base/sort.hpp"
#include "core/base/text.hpp"

namespace kiview::analysis {
namespace {

constexpr std::size_t kShortestPrefix = 4;

std::vector<const Manifest*> candidates(const Catalog& catalog, Kind kind, std::string_view reference) {
  std::vector<const Manifest*> found;
  if (reference.empty()) return found;
  const auto& ids = catalog.by_id[static_cast<std::size_t>(kind)];
  if (const auto* const named = ids.find(lower(reference))) {
    for (const Entry* entry : *named) {
      if (entry->manifest->heeds(entry->origin) && !std::ranges::contains(found, entry->manifest))
        found.push_back(entry->manifest);
    }
  }
  if (found.empty() && !is_run(kind) && !Digest::parse(reference)) {
    std::ranges::copy_if(catalog.all(kind), std::back_inserter(found),
                         [&](const Manifest* m) { return m->entry->slug == reference; });
  }
  const std::string digits = typed_digits(reference);
  if (!found.empty() || digits.size() < kShortestPrefix) return found;
  const auto lowest = Digest::parse_typed(cat(digits, std::string(64, '0')).substr(0, 64));
  const auto manifests = catalog.all(kind);
  for (auto next = std::ranges::lower_bound(manifests, *lowest, {}, &Manifest::digest);
       next != manifests.end() && (*next)->digest.starts_with(digits); ++next) {
    found.push_back(*next);
  }
  if (!found.empty()) return found;
  // A link to an altered record should lead to it, where it is shown as altered.
  for (const auto& [claimed, impostor] : catalog.impostors) {
    if (impostor->kind == kind && claimed.starts_with(digits)) found.push_back(impostor);
  }
  return found;
}

}  // namespace

void assign_slugs(Catalog& catalog) {
  for (const Kind kind : {Kind::operation, Kind::project}) {
    HashMap<std::string_view, int> uses;
    for (const Manifest* manifest : catalog.all(kind)) ++uses[manifest->entry->slug];
    for (Manifest* manifest : catalog.all(kind)) {
      manifest->owns_slug = !manifest->entry->slug.empty() && uses[manifest->entry->slug] == 1;
    }
  }
}

std::vector<const Manifest*> find_all(const Catalog& catalog, Kind kind, std::string_view reference) {
  std::vector<const Manifest*> found = candidates(catalog, kind, reference);
  if (std::ranges::any_of(found, &Manifest::in_pinned_file))
    std::erase_if(found, [](const Manifest* m) { return !m->in_pinned_file; });
  sort_by(found, [](const Manifest* a, const Manifest* b) {
    return std::tuple(a->broken, b->runs.size(), a->digest) < std::tuple(b->broken, a->runs.size(), b->digest);
  });
  return found;
}

Runs runs_of(const Catalog& catalog, Kind kind) {
  Runs runs;
  runs.reserve(catalog.all(kind).size());
  for (const Manifest* manifest : catalog.all(kind)) runs.push_back(as_run(manifest));
  return runs;
}

std::vector<const Cohort*> cohorts_of(std::span<const Run* const> runs) {
  std::vector<const Cohort*> cohorts;
  std::vector<bool> seen;
  for (const Run* run : runs) {
    const std::uint32_t place = run->cohort->place;
    if (seen.size() <= place) seen.resize(place + 1);
    if (!seen[place]) cohorts.push_back(run->cohort);
    seen[place] = true;
  }
  sort_by_number(cohorts, [](const Cohort* cohort) { return cohort->place; });
  return cohorts;
}

const Source* source_of(const Catalog& catalog, const Run& run) {
  if (run.source != nullptr && !run.outside_pin) return run.source;
  // A run from outside a pinned file must not bring its own account of a source that the file describes.
  const Source* best = run.source;

  for (const Source& source : catalog.sources) {
    if (source.slug != run.source_key() || !run.heeds(source.origin)) continue;
    if (best == nullptr || (source.origin.file->pinned && !best->origin.file->pinned)) best = &source;
  }
  return best;
}

json::Document dossier_of(const Run& run) {
  std::string_view columns;
  for (const Entry* entry = run.entries; entry != nullptr; entry = entry->next) {
    if (entry->form == Form::dossier && run.heeds(entry->origin)) columns = std::max(columns, entry->columns);
  }
  return json::reopen(columns);
}

const Manifest* part_of(const Run& run, Kind kind) {
  if (kind == Kind::operation) return run.operation();
  if (kind == Kind::stack) {
    const Manifest* const configuration = run.named(Kind::configuration);
    return configuration != nullptr ? configuration->named(Kind::stack) : nullptr;
  }
  if (kind != Kind::project) return run.named(kind);
  const Manifest* const owned = part_of(run, run.kind == Kind::run ? Kind::implementation : Kind::stack);
  return owned != nullptr ? owned->project : nullptr;
}

}  // namespace kiview::analysis
