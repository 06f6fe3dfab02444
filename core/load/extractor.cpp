#include "core/load/extractor.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/input/page_text.hpp"
#include "core/input/pipeline.hpp"
#include "core/json/canonical.hpp"

namespace kiview::load {
namespace {

using Manifests = HashSet<const Manifest*>;

/// A run that was sent beside the export, and that no rank rests on. Without the pin it might be ranked.
bool is_outsider(const Run& run) {
  const bool beside_rows = run.entry->form != Form::row && !run.cohort->ranked.empty();
  return run.outside_pin || run.imitates != nullptr || (beside_rows && !run.broken);
}

/// Everything that `subjects` need in order to be checked and ranked as they are now.
Manifests closure_of(const Catalog& catalog, std::span<const Manifest* const> subjects) {
  Manifests closure;
  HashSet<const Cohort*> cohorts;
  std::vector<const Manifest*> open(subjects.begin(), subjects.end());
  while (!open.empty()) {
    const Manifest* const manifest = open.back();
    open.pop_back();
    if (manifest == nullptr || !closure.insert(manifest)) continue;
    for (const Link& link : manifest->links) open.push_back(link.target);
    const Run* const run = as_run(manifest);
    if (run == nullptr) {
      for (const Entry* entry = manifest->entries; entry != nullptr; entry = entry->next) {
        const Entry* const project = catalog.project_of(*entry);
        if (project != nullptr && manifest->heeds(entry->origin)) open.push_back(project->manifest);
      }
      continue;
    }
    open.push_back(run->successor);
    for (const Entry* entry = run->entries; entry != nullptr; entry = entry->next) {
      const Entry* const older = catalog.find(run->kind, entry->lifecycle.supersedes_id, entry->origin);
      if (older != nullptr && run->heeds(entry->origin)) open.push_back(older->manifest);
    }
    if (!cohorts.insert(run->cohort)) continue;
    std::ranges::copy_if(run->cohort->runs, std::back_inserter(open),
                         [](const Run* peer) { return !is_outsider(*peer); });
  }
  return closure;
}

/// Evidence is checked on its own, so it must not be a way to shed a failed check or a pin.
Status check_fit(const Catalog& catalog, const Manifests& closure) {
  for (const Finding& finding : catalog.findings) {
    const bool lost_run = catalog.lost_runs && finding.issue == Issue::missing && finding.record == nullptr;
    if (finding.severity() != Severity::error && finding.issue != Issue::unpinned && !lost_run) continue;
    const Run* const run = as_run(finding.record);
    const bool outsider =
        (finding.record != nullptr && finding.record->outside_pin) || (run != nullptr && run->imitates != nullptr);
    const bool left_out = outsider && !closure.contains(finding.record);
    if (left_out && finding.issue != Issue::pin_mismatch) continue;
    return refuse(cat("no evidence is written, because it would hide a finding: ",
                      join({rule_of(finding.issue).code, place_of(finding.origin)}, " at "), ", ", finding.message));
  }
  return {};
}

/// Whether an entry belongs in the evidence for its manifest.
bool is_needed(const Catalog& catalog, const Entry& entry) {
  const Manifest& manifest = *entry.manifest;
  if (!manifest.heeds(entry.origin)) return false;
  // In one file, two accounts of a project would be a conflict.
  if (manifest.kind == Kind::project && !entry.id.empty())
    return catalog.by_id[static_cast<std::size_t>(Kind::project)].find(entry.id)->front()->manifest == &manifest;
  // A protocol's entry is some run's row, which comes along only if that run does.
  if (rule_of(manifest.kind).table.empty()) return entry.form == Form::alone;
  // A copy of a row adds nothing, unless it says that the run was withdrawn since.
  return entry.form == Form::row || manifest.entry->form != Form::row || entry.lifecycle.retracted ||
         entry.lifecycle.superseded;
}

std::string line_of(const input::Document& document) {
  const json::Value value = document.value;
  // A row keeps the export's own order, with its table first.
  if (value.size() == 2 && value["table"] && value["row"])
    return cat(R"({"table":)", json::canonical(value["table"]), R"(,"row":)", json::canonical(value["row"]), "}");
  const std::string text = cat(document.preface, value[input::kPageTextKey].text());
  const input::PageClaims claims = input::read_page_claims(text);
  if (!value.at("run.spec") || (!claims.whole && claims.headlines.empty())) return json::canonical(value);
  // A copied page's claims are in its text, so that comes along.
  std::string members;
  const json::Document sorted = json::reopen(json::canonical(value));
  for (const auto [key, member] : sorted.root().members()) {
    if (key != input::kPageTextKey) members += cat(json::quoted(key), ":", json::canonical(member), ",");
  }
  return cat("{", members, json::quoted(input::kPageTextKey), ":", json::quoted(printable(text, "\n\t")), "}");
}

}  // namespace

Extractor::Extractor(const Catalog& catalog, std::span<const Manifest* const> subjects)
    : catalog_(catalog), picked_(catalog.files.size()) {
  const Manifests closure = closure_of(catalog, subjects);
  fit_ = check_fit(catalog, closure);
  const auto pick = [&](const Origin& origin) { picked_[origin.file->index].insert(origin.ordinal); };
  const auto pick_if_named = [&](Kind kind, std::string_view id, const Origin& origin) {
    const Entry* const entry = catalog.find(kind, id, origin);
    if (entry != nullptr && closure.contains(entry->manifest) && entry->manifest->heeds(origin)) pick(origin);
  };

  // By each source's id and each artifact's digest, a manifest that names it.
  HashMap<std::string, const Manifest*> namers;
  const auto note = [&](std::string_view name, const Manifest* namer) {
    const Manifest*& first = namers[std::string(name)];
    if (first == nullptr) first = namer;
  };
  for (const Entry& entry : catalog.entries) {
    const Manifest& manifest = *entry.manifest;
    if (!closure.contains(&manifest) || !is_needed(catalog, entry)) continue;
    pick(entry.origin);
    if (manifest.code) note(manifest.code->text(), &manifest);
    if (const Run* run = as_run(&manifest)) {
      note(entry.owner_id, run);
      if (run->raw_evidence) note(run->open().at("spec.evidence.logs.digest").text(), run);
    }
  }
  const auto pick_if_wanted = [&](std::string_view name, const Origin& origin) {
    const Manifest* const namer = namers.get(std::string(name));
    if (!name.empty() && namer != nullptr && namer->heeds(origin)) pick(origin);
  };
  for (const Source& row : catalog.sources) pick_if_wanted(row.id, row.origin);
  for (const ArtifactRow& row : catalog.artifacts) pick_if_wanted(row.digest, row.origin);
  for (const MeasurementRow& row : catalog.measurements) pick_if_named(row.kind, row.run_id, row.origin);
  for (const EventRow& row : catalog.events) pick_if_named(Kind::run, row.run_id, row.origin);
  for (const AliasRow& row : catalog.aliases) pick_if_named(Kind::operation, row.operation_id, row.origin);
}

void Extractor::begin_file(File file) {
  const std::size_t index = summaries_.size();
  const auto consume = [this, index](const input::Document& document) -> Result<input::Taken> {
    if (index < picked_.size() && picked_[index].contains(document.ordinal)) {
      lines_.insert(line_of(document));
    }
    return input::Taken::record;
  };
  open(std::move(file.name), input::pipeline(consume, summaries_.emplace_back(), false));
}

Result<std::string> Extractor::finish() {
  if (!fit_) return std::unexpected(fit_.error());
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
