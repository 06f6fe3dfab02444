// Where inputs disagree on what no digest covers. One account is shown, and a warning gives both.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/catalog/runs.hpp"
#include "core/json/leaves.hpp"
#include "core/verify/checks.hpp"

namespace kiview::verify {
namespace {

/// Two accounts, field by field.
class Dispute {
 public:
  void compare(std::string_view field, std::string_view shown, std::string_view other) {
    constexpr std::size_t kMostFields = 8;
    if (shown == other || std::ranges::contains(fields_, field) || fields_.size() == kMostFields) return;
    fields_.emplace_back(clipped(field, 60));
    append_listed(shown_, "; ", clipped(either(shown, "none"), 200));
    append_listed(other_, "; ", clipped(either(other, "none"), 200));
  }

  /// Every field of two JSON objects.
  void compare_fields(json::Value shown, json::Value other, bool only_shared = false) {
    const auto text = [](json::Value value) { return value ? json::shown(value) : ""; };
    for (const auto& [path, values] : json::differences(std::array{shown, other})) {
      if (!only_shared || (values[0].exists() && values[1].exists())) compare(path, text(values[0]), text(values[1]));
    }
  }

  /// Says whether there was anything to report.
  bool report(Catalog& catalog, std::string subject, const Origin& shown, const Origin& other, const Manifest* record) {
    if (fields_.empty()) return false;
    catalog.report({Issue::retitled, std::move(subject),
                    cat("it disagrees with ", place_of(shown), ", which is shown, on: ", join(fields_, "; ")), other,
                    std::move(shown_), std::move(other_), record});
    return true;
  }

 private:
  std::vector<std::string> fields_;
  std::string shown_;
  std::string other_;
};

std::string_view project_name(const Catalog& catalog, const Entry& entry) {
  const Entry* const project = catalog.project_of(entry);
  return project != nullptr ? project->title : entry.owner_id;
}

Dispute between(const Catalog& catalog, const Entry& shown, const Entry& other) {
  Dispute dispute;
  if (shown.metadata != other.metadata)
    dispute.compare_fields(json::reopen(shown.metadata).root(), json::reopen(other.metadata).root());
  if (shown.manifest != other.manifest)
    dispute.compare_fields(shown.manifest->open()["spec"], other.manifest->open()["spec"]);
  // Only rows have columns, and columns come and go between exports.
  if (shown.form != Form::row || other.form != Form::row) return dispute;
  dispute.compare("title", shown.title, other.title);
  dispute.compare("name", shown.slug, other.slug);
  if (shown.columns != other.columns)
    dispute.compare_fields(json::reopen(shown.columns).root(), json::reopen(other.columns).root(), true);
  if (!is_run(shown.manifest->kind)) {
    dispute.compare("project", project_name(catalog, shown), project_name(catalog, other));
    return dispute;
  }
  dispute.compare("evidence level", name_of(shown.lifecycle.evidence), name_of(other.lifecycle.evidence));
  if (!shown.listed_architecture.empty() && !other.listed_architecture.empty())
    dispute.compare("architecture", shown.listed_architecture, other.listed_architecture);
  return dispute;
}

void compare(Catalog& catalog, const Entry& shown, const Entry& other) {
  Manifest& manifest = *shown.manifest;
  if (between(catalog, shown, other).report(catalog, manifest.digest.text(), shown.origin, other.origin, &manifest)) {
    manifest.disputed |= manifest.heeds(other.origin);
    other.manifest->disputed |= other.manifest != &manifest;
  }
}

/// Each run's row has its own copy of a protocol and an environment, and one export may title them in several ways.
void compare_embedded(Catalog& catalog, const Manifest& manifest) {
  const Entry& shown = *manifest.entry;
  HashSet<std::string_view> accounts;
  for (const Entry* entry = manifest.entries; entry != nullptr; entry = entry->next) {
    if (entry->origin.file == shown.origin.file) accounts.insert(entry->metadata);
  }
  for (const Entry* entry = manifest.entries; entry != nullptr; entry = entry->next) {
    if (accounts.insert(entry->metadata)) compare(catalog, shown, *entry);
  }
}

void compare_sources(Catalog& catalog) {
  HashMap<std::string_view, const Source*> shown;
  for (const Source& source : catalog.sources) {
    const Source*& best = shown[source.slug];
    if (best == nullptr || weight_of(source.origin) > weight_of(best->origin)) best = &source;
  }
  for (const Source& other : catalog.sources) {
    const Source& source = *shown[other.slug];
    Dispute dispute;
    dispute.compare("name", source.name, other.name);
    dispute.compare("link", source.url, other.url);
    dispute.compare("licence", source.licence, other.licence);
    dispute.compare("attribution", source.attribution, other.attribution);
    dispute.report(catalog, clipped(source.slug, 200), source.origin, other.origin, nullptr);
  }
}

}  // namespace

void check_disputes(Catalog& catalog) {
  for (const Entry& entry : catalog.entries) {
    const Manifest& manifest = *entry.manifest;
    if (rule_of(manifest.kind).table.empty()) {
      if (&entry == manifest.entry) compare_embedded(catalog, manifest);
    } else if (&entry != manifest.entry) {
      compare(catalog, *manifest.entry, entry);
    }
  }
  for (const auto& [id, rows] : catalog.by_id[static_cast<std::size_t>(Kind::project)]) {
    for (const Entry* row : rows) {
      if (row->manifest != rows.front()->manifest) compare(catalog, *rows.front(), *row);
    }
  }
  compare_sources(catalog);
}

}  // namespace kiview::verify
