#include "core/catalog/catalog.hpp"

#include <algorithm>

namespace kiview {

std::string_view name_of(Verdict verdict) {
  constexpr auto kNames = std::to_array<std::string_view>({"verified", "partial", "failed"});
  return kNames[static_cast<std::size_t>(verdict)];
}

Manifest* Catalog::find(const Digest& digest) const { return by_digest.get(digest); }

Entry* Catalog::find(Kind kind, std::string_view id, const Origin& from) const {
  const auto* const namesakes = by_id[static_cast<std::size_t>(kind)].find(id);
  return namesakes == nullptr ? nullptr : nearest(*namesakes, from);
}

const Entry* Catalog::project_of(const Entry& entry) const {
  const auto* const namesakes = by_id[static_cast<std::size_t>(Kind::project)].find(entry.owner_id);
  if (namesakes == nullptr || (entry.origin.file->pinned && !namesakes->front()->origin.file->pinned)) return nullptr;
  return namesakes->front();
}

void Catalog::report(Finding finding) {
  const std::size_t earlier = reported[static_cast<std::size_t>(finding.issue)]++;
  if (earlier > limit::kFindings) return;
  if (earlier == limit::kFindings) finding = {finding.issue, "more", "there are too many of these to list"};
  findings.push_back(std::move(finding));
}

void Catalog::report(Issue issue, Entry& entry, std::string message, std::string expected, std::string actual) {
  entry.faulty |= rule_of(issue).severity == Severity::error;
  report({issue, entry.manifest->digest.text(), std::move(message), entry.origin, std::move(expected),
          std::move(actual), entry.manifest});
}

void Catalog::report(Issue issue, const Origin& origin, std::string message) {
  report({issue, place_of(origin), std::move(message), origin});
}

std::size_t Catalog::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

Verdict Catalog::verdict() const {
  if (count(Severity::error) > 0) return Verdict::failed;
  return count(Severity::gap) > 0 ? Verdict::partial : Verdict::verified;
}

bool Catalog::pinned() const {
  if (by_digest.empty() || !std::ranges::all_of(all_runs, &Run::under_pin)) return false;
  if (all_runs.empty() && !std::ranges::all_of(parts, &Manifest::pinned)) return false;
  return verdict() != Verdict::failed;
}

std::size_t Catalog::count_cohorts(bool serving) const {
  return static_cast<std::size_t>(std::ranges::count(cohorts, serving, &Cohort::serving));
}

std::size_t Catalog::bytes() const {
  constexpr std::size_t kIndexed = 96;
  constexpr std::size_t kWords = 400;
  return strings.bytes() + loose_bytes + parts.size() * (sizeof(Manifest) + kIndexed) +
         all_runs.size() * (sizeof(Run) + sizeof(Cohort) + 2 * kIndexed) + entries.size() * (sizeof(Entry) + kIndexed) +
         findings.size() * (sizeof(Finding) + kWords) +
         (sources.size() + measurements.size() + events.size() + aliases.size() + artifacts.size() + pointers.size()) *
             (sizeof(MeasurementRow) + kIndexed);
}

}  // namespace kiview
