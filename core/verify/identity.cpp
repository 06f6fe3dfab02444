// Who is who: which entry speaks for a manifest, ids that stand for two things, and runs that pose as others.
#include <algorithm>
#include <array>

#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/json/leaves.hpp"
#include "core/verify/checks.hpp"

namespace kiview::verify {
namespace {

/// Higher is better attested.
auto merit_of(const Entry* entry) {
  return std::tuple(entry->origin.file->pinned, entry->claim, entry->form, entry->lifecycle.published,
                    weight_of(entry->origin));
}

/// Higher is better. A dossier or a page vouches only for itself, so an export's row outweighs it.
int attestation_of(const Manifest& manifest) {
  if (manifest.pinned) return 4;
  if (manifest.entry->claim == Claim::full) return manifest.entry->form == Form::row ? 3 : 2;
  return manifest.entry->claim == Claim::prefix ? 1 : 0;
}

/// Six bytes nearly always settle it.
void sort_by_digest(std::vector<Manifest*>& manifests) {
  sort_by_number(manifests, [](const Manifest* manifest) {
    double number = 0;
    for (const std::uint8_t byte : std::span(manifest->digest.bytes).first(6)) number = (number * 256) + byte;
    return number;
  });
  const auto before = [](const Manifest* a, const Manifest* b) { return a->digest < b->digest; };
  if (!std::ranges::is_sorted(manifests, before)) sort_by(manifests, before);
}

void report_conflict(Catalog& catalog, std::string_view id, std::vector<Entry*> entries) {
  const auto weight = [](const Entry* entry) {
    return std::pair(entry->origin.file->pinned, attestation_of(*entry->manifest));
  };
  sort_by(entries, [&](const Entry* a, const Entry* b) { return weight(a) > weight(b); });
  Entry& best = *entries.front();
  for (Entry* entry : entries) {
    if (entry->manifest == best.manifest) continue;
    // No digest identifies a project, and the site may rewrite one between exports.
    if (best.manifest->kind == Kind::project && entry->origin.file != best.origin.file) continue;
    catalog.report(Issue::conflict, *entry,
                   cat("the id ", clipped(id, 80), " also stands for the record at ", place_of(best.origin)),
                   best.manifest->digest.text(), entry->manifest->digest.text());
    best.faulty |= weight(entry) == weight(&best);
  }
}

template <class Row, class Same>
void check_row_ids(Catalog& catalog, const std::deque<Row>& rows, Same same) {
  HashMap<std::string_view, const Row*> first;
  for (const Row& row : rows) {
    const Row*& known = first[row.id];
    if (known == nullptr) known = &row;
    if (row.id.empty() || known == &row || same(*known, row)) continue;
    catalog.report({Issue::conflict, clipped(row.id, 200),
                    cat("this id also stands for another row, at ", place_of(known->origin)), row.origin});
  }
}

/// What makes two runs the same measurement. One system serves several entries and quality targets at one instant, so
/// for serving runs those count too.
std::string occasion_of(const Run& run) {
  std::string occasion = run.kind == Kind::serving_run ? cat(run.external_id, run.conditions) : "";
  for (const Link& link : run.links) occasion += link.digest.value_or(Digest{}).raw();
  const auto time = std::bit_cast<std::array<char, sizeof(Instant)>>(run.observed.value_or(0));
  return occasion.append(time.begin(), time.end());
}

std::string differing_fields(const Run& run, const Run& original) {
  constexpr std::size_t kListed = 6;
  const json::Document own = run.open();
  const json::Document other = original.open();
  const auto fields = json::differences(std::array{own["spec"], other["spec"]});
  const auto text = [](json::Value value) { return value.exists() ? clipped(json::shown(value), 40) : "absent"; };
  std::string list;
  for (const json::Difference& field : std::span(fields).first(std::min(fields.size(), kListed))) {
    append_listed(list, "; ",
                  cat(clipped(field.path, 80), " is ", text(field.values[0]), ", not ", text(field.values[1])));
  }
  return fields.size() > kListed ? cat(list, "; and ", std::to_string(fields.size() - kListed), " more") : list;
}

/// A source may time one thing twice at one instant. Such twins come from the same place, on the same terms, so a pin
/// on one says nothing against the other.
bool came_with(const Run& run, const Run& original) {
  const Entry& best = *original.entry;
  for (const Entry* entry = run.entries; entry != nullptr; entry = entry->next) {
    const bool both_fetched = !entry->origin.file->asked.empty() && !best.origin.file->asked.empty();
    if ((entry->origin.file == best.origin.file || both_fetched) && entry->form == best.form &&
        entry->claim == best.claim)
      return true;
  }
  return false;
}

void note_copies(Catalog& catalog, Run& run) {
  const Entry& best = *run.entry;
  for (Entry* entry = run.entries; entry != nullptr; entry = entry->next) {
    if (entry == &best) continue;
    if (entry->form != Form::row && !entry->faulty && best.form == Form::row && best.claim == Claim::full) {
      catalog.report(Issue::in_export, *entry, cat("this run is in the export, at ", place_of(best.origin)));
    }
  }
}

}  // namespace

void choose_entries(Catalog& catalog) {
  for (auto& manifests : catalog.by_kind) sort_by_digest(manifests);
  for (const Entry& entry : catalog.entries) {
    Manifest& manifest = *entry.manifest;
    if (manifest.entry == nullptr || merit_of(&entry) > merit_of(manifest.entry)) manifest.entry = &entry;
    manifest.claimed |= entry.claim >= Claim::prefix;
  }
  const auto precedence = [](const Entry* entry) {
    const bool project = entry->manifest->kind == Kind::project;
    return std::tuple(entry->origin.file->pinned, entry->claim, project ? Digest() : entry->manifest->digest,
                      weight_of(entry->origin));
  };
  for (auto& index : catalog.by_id) {
    for (auto& [id, namesakes] : index) {
      sort_by(namesakes, [&](const Entry* a, const Entry* b) { return precedence(a) > precedence(b); });
    }
  }
}

void check_conflicts(Catalog& catalog) {
  for (const auto& index : catalog.by_id) {
    for (const auto& [id, entries] : index) {
      if (entries.size() > 1) report_conflict(catalog, id, entries);
    }
  }
  check_row_ids(catalog, catalog.sources, [](const Source& a, const Source& b) { return a.slug == b.slug; });
  check_row_ids(catalog, catalog.artifacts,
                [](const ArtifactRow& a, const ArtifactRow& b) { return a.digest == b.digest; });
  check_row_ids(catalog, catalog.events, [](const EventRow& a, const EventRow& b) { return a.run_id == b.run_id; });
  check_row_ids(catalog, catalog.measurements, [](const MeasurementRow& a, const MeasurementRow& b) {
    return a.kind != b.kind || (a.run_id == b.run_id && a.measurement.statistic == b.measurement.statistic &&
                                a.measurement.metric == b.measurement.metric);
  });
}

void check_claims(Catalog& catalog) {
  for (Entry& entry : catalog.entries) {
    const Manifest& manifest = *entry.manifest;
    if (manifest.claimed || manifest.pinned || manifest.kind == Kind::unknown || &entry != manifest.entry) continue;
    const bool embedded = entry.form != Form::alone && rule_of(manifest.kind).table.empty();
    const bool never_claimed = entry.form == Form::row && rule_of(manifest.kind).claim_column.empty();
    if (entry.claim != Claim::none || embedded || never_claimed) continue;
    catalog.report(Issue::unclaimed, entry,
                   cat("nothing in the input says what this ", rule_of(manifest.kind).noun, "'s digest should be"), "",
                   manifest.digest.text());
  }
  for (Run& run : catalog.all_runs) note_copies(catalog, run);
}

void check_lookalikes(Catalog& catalog) {
  const auto differently_attested = [](const Run& a, const Run& b) { return attestation_of(a) != attestation_of(b); };
  if (std::ranges::adjacent_find(catalog.all_runs, differently_attested) == catalog.all_runs.end()) return;

  HashMap<std::string, const Run*> best;
  const auto merit = [](const Run* run) { return std::pair(attestation_of(*run), run->digest); };
  for (const Run& run : catalog.all_runs) {
    const Run*& known = best[occasion_of(run)];
    if (known == nullptr || merit(&run) > merit(known)) known = &run;
  }
  for (Run& run : catalog.all_runs) {
    const Run& original = *best[occasion_of(run)];
    if (attestation_of(run) == attestation_of(original) || came_with(run, original)) continue;
    run.imitates = &original;
    const std::string message =
        cat("it poses as the run at ", place_of(original.entry->origin), ", but ", differing_fields(run, original));
    for (Entry* entry = run.entries; entry != nullptr; entry = entry->next) {
      catalog.report(Issue::lookalike, *entry, message, original.digest.text(), run.digest.text());
    }
  }
}

}  // namespace kiview::verify
