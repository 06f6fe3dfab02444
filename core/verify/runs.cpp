// What the errors and the site's assertions mean for each run, and whether its figures can be right.
#include <algorithm>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/verify/checks.hpp"

namespace kiview::verify {
namespace {

/// Chains are three manifests deep at most, since each link leads to a fixed kind.
bool chain_has_error(const Manifest& manifest, const Manifest& root) {
  if (manifest.faulty && root.heeds(manifest.entry->origin)) return true;
  return std::ranges::any_of(manifest.links, [&](const Link& link) {
    return link.target != nullptr && (!link.intact() || chain_has_error(*link.target, root));
  });
}

void merge(Lifecycle& merged, const Lifecycle& told) {
  merged.published |= told.published;
  merged.retracted |= told.retracted;
  merged.superseded |= told.superseded;
  merged.retraction = std::max(merged.retraction, told.retraction);
}

void supersede(Catalog& catalog, const Entry& entry, Run& run) {
  const Entry* const older = catalog.find(run.kind, entry.lifecycle.supersedes_id, entry.origin);
  if (older == nullptr) {
    if (entry.form == Form::row) {
      report_missing(catalog, "superseded run", entry.lifecycle.supersedes_id, entry.origin, &run);
    }
    return;
  }
  Run& replaced = *as_run(older->manifest);
  if (&replaced == &run || !entry.lifecycle.published || run.broken || !replaced.heeds(entry.origin)) return;
  replaced.lifecycle.superseded = true;
  if (replaced.successor == nullptr || run.digest < replaced.successor->digest) replaced.successor = &run;
  run.predecessor = &replaced;
}

std::string implausibility_of(const Run& run) {
  if (!run.primary) return "";
  if (run.value() <= 0 && nanoseconds_in(run.primary->unit)) {
    return cat("a time of ", exact(run.value()), " ", run.primary->unit, " cannot be measured");
  }
  const auto least = run.statistic("min");
  const auto most = run.statistic("max");
  for (const std::string_view central : {"mean", "median"}) {
    const auto figure = run.statistic(central);
    if (figure && ((least && figure < least) || (most && figure > most))) {
      return cat("the ", central, " lies outside the run's own minimum and maximum");
    }
  }
  return "";
}

}  // namespace

void mark_broken(Catalog& catalog) {
  bool any_fault = !catalog.impostors.empty();
  for (const Entry& entry : catalog.entries) {
    if (entry.faulty && entry.manifest->heeds(entry.origin)) any_fault = entry.manifest->faulty = true;
  }
  // A link that is not intact leads to an impostor.
  if (!any_fault) return;
  for (const auto& [digest, manifest] : catalog.by_digest) manifest->broken = chain_has_error(*manifest, *manifest);
}

void merge_lifecycles(Catalog& catalog) {
  for (Run& run : catalog.all_runs) run.lifecycle = run.entry->lifecycle;
  for (const Entry& entry : catalog.entries) {
    Run* const run = as_run(entry.manifest);
    if (run == nullptr || !run->heeds(entry.origin)) continue;
    merge(run->lifecycle, entry.lifecycle);
    if (entry.form == run->entry->form)
      run->lifecycle.evidence = std::max(run->lifecycle.evidence, entry.lifecycle.evidence);
    if (&entry == run->entry || run->listed_architecture.empty())
      run->listed_architecture = either(entry.listed_architecture, run->listed_architecture);
    run->exported |= entry.form == Form::row && (entry.claim == Claim::full || run->pinned);
    if (!entry.lifecycle.supersedes_id.empty()) supersede(catalog, entry, *run);
  }
}

void mark_incomplete(Catalog& catalog) {
  // An altered run may have been moved out of any group.
  const auto may_hide_a_run = [&](const Finding& finding) {
    const File* const file = finding.origin.file;
    if (file == nullptr || !catalog.counts(*file) || (!file->has_rows && file->summary.records > 0)) return false;
    return finding.issue == Issue::truncated || finding.issue == Issue::malformed ||
           (finding.issue == Issue::digest_mismatch && as_run(finding.record) != nullptr);
  };
  const bool incomplete = catalog.lost_runs || std::ranges::any_of(catalog.findings, may_hide_a_run);
  for (Cohort& cohort : catalog.cohorts) cohort.incomplete = incomplete;
}

void check_plausibility(Catalog& catalog) {
  for (Run& run : catalog.all_runs) {
    const auto warn = [&](Issue issue, std::string message, std::string expected, std::string actual) {
      catalog.report({issue, run.digest.text(), std::move(message), run.entry->origin, std::move(expected),
                      std::move(actual), &run});
    };
    if (std::string why = implausibility_of(run); !why.empty()) warn(Issue::implausible, std::move(why), "", "");
    if (run.kind != Kind::run || run.workload() == nullptr || run.implementation() == nullptr) continue;
    const auto& measured = run.workload()->links[0].digest;
    const auto& implemented = run.implementation()->links[0].digest;
    if (measured && implemented && measured != implemented) {
      warn(Issue::operation_mismatch, "the implementation names another operation than the workload does",
           measured->text(), implemented->text());
    }
  }
}

}  // namespace kiview::verify
