// Links between records: by digest, which manifests vouch for, and by id, which rows only repeat.
#include <algorithm>

#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/verify/checks.hpp"
#include "core/verify/columns.hpp"

namespace kiview::verify {
namespace {

void resolve(Catalog& catalog, Manifest& manifest, Link& link, const LinkRule& rule) {
  if (!link.digest) return;
  Manifest* const target = catalog.find(*link.digest);
  if (target != nullptr && target->kind == rule.target) {
    link.target = target;
    target->claimed = true;
    return;
  }
  if (target != nullptr && target->kind != Kind::unknown) {
    for (Entry* entry = manifest.entries; entry != nullptr; entry = entry->next) {
      catalog.report(Issue::link_mismatch, *entry, cat("spec.", rule.path, " names a ", rule_of(target->kind).name));
    }
    return;
  }
  // The impostor has its own finding. Linking to it shows the reader what was altered.
  Manifest* const impostor = catalog.impostors.get(*link.digest);
  if (impostor != nullptr && impostor->kind == rule.target && manifest.heeds(impostor->entry->origin)) {
    link.target = impostor;
    return;
  }
  report_missing(catalog, rule_of(rule.target).noun, link.digest->text(), manifest.entry->origin, &manifest);
}

void check_id_link(Catalog& catalog, Entry& entry, std::string_view id, const Link& link, const LinkRule& rule) {
  if (id.empty() || !link.digest) return;
  const Entry* const target = catalog.find(rule.target, id, entry.origin);
  if (target == nullptr) {
    // Where the manifest is missing too, one finding is enough.
    if (link.target != nullptr)
      report_missing(catalog, cat(rule_of(rule.target).noun, " row"), id, entry.origin, entry.manifest);
    return;
  }
  if (target->manifest == link.target) return;
  if (target->claim == Claim::wrong && catalog.impostors.get(*link.digest) == target->manifest) return;
  catalog.report(Issue::link_mismatch, entry,
                 cat(rule.id_column, " leads to another ", rule_of(rule.target).noun, " than the manifest names"),
                 link.digest->text(), target->manifest->digest.text());
}

using SourcesById = HashMap<std::string_view, std::vector<const Source*>>;

void check_source_link(Catalog& catalog, Entry& entry, Run& run, const SourcesById& sources) {
  const auto* const namesakes = sources.find(entry.owner_id);
  const Source* const source = namesakes == nullptr ? nullptr : nearest(*namesakes, entry.origin);
  if (source == nullptr) {
    report_missing(catalog, "source row", entry.owner_id, entry.origin, &run);
  } else if (!run.source_slug.empty() && source->slug != run.source_slug) {
    catalog.report(Issue::link_mismatch, entry, "sourceId leads to another source than the manifest names",
                   std::string(run.source_slug), std::string(source->slug));
  } else if (&entry == run.entry) {
    run.source = source;
  }
  run.illustrative |= source != nullptr && source->illustrative && run.heeds(source->origin);
}

void check_project_link(Catalog& catalog, const Entry& entry) {
  const Entry* const project = catalog.project_of(entry);
  if (project == nullptr) {
    report_missing(catalog, "project row", entry.owner_id, entry.origin, entry.manifest);
  } else if (&entry == entry.manifest->entry &&
             (entry.manifest->kind == Kind::implementation || entry.manifest->kind == Kind::stack)) {
    entry.manifest->project = project->manifest;
  }
}

/// The entry that a plain row names, or null after a finding.
Entry* follow(Catalog& catalog, Kind kind, std::string_view id, const Origin& origin) {
  Entry* const entry = catalog.find(kind, id, origin);
  if (entry == nullptr) report_missing(catalog, cat(rule_of(kind).noun, " row"), either(id, "null"), origin, nullptr);
  catalog.lost_runs |= entry == nullptr && is_run(kind) && catalog.counts(*origin.file);
  return entry;
}

void check_key(Catalog& catalog, Entry& entry, std::string_view name, std::optional<std::string_view> claim,
               const std::optional<Digest>& computed) {
  if (!claim || !computed) return;
  const bool prefix = entry.form == Form::bundle;
  if (prefix ? computed->starts_with(*claim) : Digest::parse(*claim) == computed) return;
  catalog.disagreements.push_back({name, &entry});
  catalog.report(Issue::column_mismatch, entry, cat("the ", name, " is not the one that the manifests give"),
                 prefix ? cat("sha256:", *claim, "…") : clipped(either(*claim, "null"), 200), computed->text());
}

}  // namespace

void report_missing(Catalog& catalog, std::string_view noun, std::string_view subject, const Origin& origin,
                    const Manifest* namer) {
  const std::string_view who = namer != nullptr ? rule_of(namer->kind).noun : "row";
  catalog.report({Issue::missing, clipped(subject, 200), cat("the ", noun, " that this ", who, " names is not loaded"),
                  origin, clipped(subject, 200), "", namer});
}

void resolve_links(Catalog& catalog) {
  for (const auto& manifests : catalog.by_kind) {
    for (Manifest* manifest : manifests) {
      const auto rules = rule_of(manifest->kind).links;
      for (std::size_t i = 0; i < rules.size(); ++i) resolve(catalog, *manifest, manifest->links[i], rules[i]);
    }
  }
}

void check_id_links(Catalog& catalog) {
  SourcesById sources;
  for (const Source& source : catalog.sources) sources[source.id].push_back(&source);
  const auto precedence = [](const Source* source) { return weight_of(source->origin); };
  for (auto& [id, namesakes] : sources) {
    sort_by(namesakes, [&](const Source* a, const Source* b) { return precedence(a) > precedence(b); });
  }
  for (Entry& entry : catalog.entries) {
    const auto rules = rule_of(entry.manifest->kind).links;
    for (std::size_t i = 0; i < rules.size(); ++i) {
      check_id_link(catalog, entry, entry.link_ids[i], entry.manifest->links[i], rules[i]);
    }
    if (entry.owner_id.empty()) continue;
    if (Run* run = as_run(entry.manifest)) {
      check_source_link(catalog, entry, *run, sources);
    } else {
      check_project_link(catalog, entry);
    }
  }
}

void check_plain_rows(Catalog& catalog) {
  HashMap<const Entry*, std::vector<const MeasurementRow*>> by_run;
  for (const MeasurementRow& row : catalog.measurements) {
    if (const Entry* run = follow(catalog, row.kind, row.run_id, row.origin)) by_run[run].push_back(&row);
  }
  for (Entry& entry : catalog.entries) {
    if (!by_run.contains(&entry)) continue;
    const Measurements own(*as_run(entry.manifest));
    for (const MeasurementRow* row : by_run[&entry])
      check_measurement(catalog, entry, own, row->measurement, row->claims_samples, row->origin);
  }
  for (const EventRow& row : catalog.events) {
    follow(catalog, Kind::run, row.run_id, row.origin);
    if (!row.previous_run_id.empty()) follow(catalog, Kind::run, row.previous_run_id, row.origin);
  }
  for (const AliasRow& row : catalog.aliases) follow(catalog, Kind::operation, row.operation_id, row.origin);
}

void check_keys(Catalog& catalog) {
  for (Entry& entry : catalog.entries) {
    const Run* const run = as_run(entry.manifest);
    if (run == nullptr) continue;
    const Cohort& cohort = *run->cohort;
    check_key(catalog, entry, "comparison key", entry.cohort_key, cohort.key);
    check_key(catalog, entry, "correctness key", entry.correctness_key, cohort.correctness_key);
    const auto claim = entry.serving_protocol_key;
    if (claim && !cohort.serving_protocol_key.empty() && claim != cohort.serving_protocol_key) {
      catalog.report(Issue::column_mismatch, entry, "the protocol key is not the one that the manifests give",
                     clipped(*claim, 200), cohort.serving_protocol_key);
    }
  }
}

}  // namespace kiview::verify
