#include "core/analysis/lookup.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace kiview::analysis {
namespace {

constexpr std::size_t kShortestPrefix = 4;

std::vector<const Manifest*> candidates(const Catalog& catalog, Kind kind, std::string_view reference) {
  if (reference.empty()) return {};
  std::vector<const Manifest*> found = catalog.with_id(kind, lower(reference));
  if (found.empty() && !is_run(kind) && !Digest::parse(reference)) {
    std::ranges::copy_if(catalog.all(kind), std::back_inserter(found),
                         [&](const Manifest* m) { return m->account().slug() == reference; });
  }
  const std::string digits = typed_digits(reference);
  if (!found.empty() || digits.size() < kShortestPrefix) return found;
  const auto lowest = Digest::parse_typed(cat(digits, std::string(64, '0')).substr(0, 64));
  const auto manifests = catalog.all(kind);
  for (auto next = std::ranges::lower_bound(manifests, *lowest, {}, &Manifest::digest);
       next != manifests.end() && (*next)->digest().starts_with(digits); ++next) {
    found.push_back(*next);
  }
  // A link to an altered record should lead to it, where it is shown as altered.
  return found.empty() ? catalog.impostors(kind, digits) : found;
}

}  // namespace

std::vector<const Manifest*> find_all(const Catalog& catalog, Kind kind, std::string_view reference) {
  std::vector<const Manifest*> found = catalog.those_meant(candidates(catalog, kind, reference));
  std::ranges::stable_sort(found, [](const Manifest* a, const Manifest* b) {
    return std::tuple(a->chain_has_error(), b->runs().size(), a->digest()) <
           std::tuple(b->chain_has_error(), a->runs().size(), b->digest());
  });
  return found;
}

Runs runs_of(const Catalog& catalog, Kind kind) {
  Runs runs;
  runs.reserve(catalog.all(kind).size());
  for (const Manifest* manifest : catalog.all(kind)) runs.push_back(as_run(manifest));
  return runs;
}

std::vector<const Group*> groups_of(std::span<const Run* const> runs) {
  std::vector<const Group*> groups;
  std::vector<bool> seen;
  for (const Run* run : runs) {
    const std::uint32_t place = run->group()->place();
    if (seen.size() <= place) seen.resize(place + 1);
    if (!seen[place]) groups.push_back(run->group());
    seen[place] = true;
  }
  std::ranges::stable_sort(groups, {}, [](const Group* group) { return group->place(); });
  return groups;
}

json::Document dossier_of(const Run& run) {
  std::string_view columns;
  for (const Account* account : run.accounts()) {
    if (account->form() == Form::dossier) columns = std::max(columns, account->columns());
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
  const Manifest* const owned = part_of(run, run.kind() == Kind::run ? Kind::implementation : Kind::stack);
  return owned != nullptr ? owned->project() : nullptr;
}

}  // namespace kiview::analysis
