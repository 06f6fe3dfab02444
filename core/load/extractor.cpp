#include "core/load/extractor.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/input/pipeline.hpp"
#include "core/json/canonical.hpp"

namespace kiview::load {
namespace {

using Manifests = std::unordered_set<const Manifest*>;

/// Everything that `subjects` need in order to be checked and ranked as they are now.
Manifests closure_of(std::span<const Manifest* const> subjects) {
  Manifests closure;
  std::unordered_set<const Cohort*> cohorts;
  std::vector<const Manifest*> open(subjects.begin(), subjects.end());
  while (!open.empty()) {
    const Manifest* const manifest = open.back();
    open.pop_back();
    if (manifest == nullptr || !closure.insert(manifest).second) continue;
    for (const Link& link : manifest->links) open.push_back(link.target);
    open.push_back(manifest->project);
    const Run* const run = as_run(manifest);
    if (run == nullptr) continue;
    open.insert(open.end(), {run->successor, run->predecessor, run->imitates});
    if (!cohorts.insert(run->cohort).second) continue;
    // Without the pin, a peer from outside it would be ranked.
    std::ranges::copy_if(run->cohort->runs, std::back_inserter(open),
                         [](const Run* peer) { return !peer->outside_pin; });
  }
  return closure;
}

}  // namespace

Extractor::Extractor(const Catalog& catalog, std::span<const Manifest* const> subjects)
    : catalog_(catalog), picked_(catalog.files.size()) {
  const Manifests closure = closure_of(subjects);
  const auto pick = [&](const Origin& origin) { picked_[origin.file->index].insert(origin.ordinal); };
  const auto pick_if_named = [&](Kind kind, std::string_view id, const Origin& origin) {
    const Entry* const entry = catalog.find(kind, id, origin);
    if (entry != nullptr && closure.contains(entry->manifest) && entry->manifest->heeds(origin)) pick(origin);
  };

  std::unordered_set<std::string_view> sources;
  std::unordered_set<std::string> artifacts;
  for (const Entry& entry : catalog.entries) {
    const Manifest& manifest = *entry.manifest;
    // A protocol's entry is some run's row, which comes along only if that run does.
    const bool embedded = entry.form != Form::alone && rule_of(manifest.kind).table.empty();
    if (!closure.contains(&manifest) || embedded || !manifest.heeds(entry.origin)) continue;
    pick(entry.origin);
    if (is_run(manifest.kind)) sources.insert(entry.owner_id);
    if (manifest.code) artifacts.insert(manifest.code->text());
    if (is_run(manifest.kind) && as_run(&manifest)->raw_evidence)
      artifacts.emplace(manifest.open().at("spec.evidence.logs.digest").text());
  }
  for (const Source& row : catalog.sources) {
    if (sources.contains(row.id)) pick(row.origin);
  }
  for (const ArtifactRow& row : catalog.artifacts) {
    if (artifacts.contains(std::string(row.digest))) pick(row.origin);
  }
  for (const MeasurementRow& row : catalog.measurements) pick_if_named(row.kind, row.run_id, row.origin);
  for (const EventRow& row : catalog.events) pick_if_named(Kind::run, row.run_id, row.origin);
  for (const AliasRow& row : catalog.aliases) pick_if_named(Kind::operation, row.operation_id, row.origin);
}

void Extractor::begin_file(File file) {
  const std::size_t index = summaries_.size();
  const auto consume = [this, index](const input::Document& document) -> Result<input::Taken> {
    if (index < picked_.size() && picked_[index].contains(document.ordinal)) {
      const json::Value value = document.value;
      // A row keeps the export's own order, with its table first.
      lines_.insert(
          value.size() == 2 && value["table"] && value["row"]
              ? cat(R"({"table":)", json::canonical(value["table"]), R"(,"row":)", json::canonical(value["row"]), "}")
              : json::canonical(value));
    }
    return input::Taken::record;
  };
  open(std::move(file.name), input::pipeline(consume, summaries_.emplace_back(), false));
}

Result<std::string> Extractor::finish() {
  for (const File& file : catalog_.files) {
    if (file.index >= summaries_.size() || summaries_[file.index].layers.front() != file.summary.layers.front()) {
      return std::unexpected(
          Refusal{.cause = "the file has changed since it was checked; open it again", .file = file.name});
    }
  }
  if (lines_.empty()) return refuse("no record is behind this page");
  return join(lines_, "\n") + "\n";
}

}  // namespace kiview::load
