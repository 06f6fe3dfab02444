#include "core/verify/columns.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/numbers.hpp"
#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/catalog/runs.hpp"
#include "core/json/canonical.hpp"
#include "core/json/leaves.hpp"
#include "core/verify/checks.hpp"

namespace kiview::verify {
namespace {

/// What an importer writes where its source did not say. It vouches for nothing, and the site may fill in the column.
bool is_placeholder(json::Value value) {
  const std::string text = lower(value.text());
  return !value || text == "unknown" || text == "unspecified";
}

/// Gathers the disagreements of one entry into one finding.
class Columns {
 public:
  /// In a row, null claims that there is no value. In a dossier it claims nothing.
  explicit Columns(const json::Fields& row) : row_(&row) {}
  explicit Columns(json::Value dossier) : dossier_(dossier) {}

  /// Empty text stands for null.
  void expect(std::string_view path, std::string_view text) {
    const json::Value claim = claim_at(path);
    if (claims(claim) && (claim.text() != text || (claim && !claim.is_text())))
      disagree(path, claim, either(text, "null"));
  }

  void expect(std::string_view path, std::optional<double> number) {
    const json::Value claim = claim_at(path);
    if (claims(claim) && (claim.number() != number || (claim && !number))) {
      disagree(path, claim, number ? exact(*number) : "null");
    }
  }

  void expect(std::string_view path, json::Value value) {
    if (value.number()) {
      expect(path, value.number());
    } else if (value.is_true() || value.is_false()) {
      expect_flag(path, value.is_true());
    } else {
      expect(path, value.text());
    }
  }

  /// For what describes the hardware.
  void expect_if_known(std::string_view path, json::Value value) {
    if (!is_placeholder(value)) expect(path, value);
  }

  void expect_flag(std::string_view path, bool flag) {
    const json::Value claim = claim_at(path);
    if (claims(claim) && !(flag ? claim.is_true() : claim.is_false())) disagree(path, claim, flag ? "true" : "false");
  }

  void expect_instant(std::string_view path, json::Value value) {
    const std::string_view claim = claim_at(path).text();
    const auto instant = claim == value.text() ? std::nullopt : parse_instant(value.text());
    if (!instant || instant != parse_instant(claim)) expect(path, value);
  }

  void disagree(std::string_view path, json::Value claim, std::string_view actual) {
    columns_.push_back(path);
    if (!message_.empty()) {
      append_listed(others_, ", ", path);
      return;
    }
    claimed_ = clipped(json::shown(claim), 200);
    actual_ = clipped(actual, 200);
    message_ = cat("its ", path, " disagrees with the manifest");
  }

  void report(Catalog& catalog, Entry& entry) {
    if (message_.empty()) return;
    for (const std::string_view column : columns_) catalog.disagreements.push_back({column, &entry});
    if (!others_.empty()) message_ += cat("; also ", others_);
    catalog.report(Issue::column_mismatch, entry, std::move(message_), std::move(claimed_), std::move(actual_));
  }

 private:
  /// A row's columns are flat, so only a dossier's paths may have dots.
  [[nodiscard]] json::Value claim_at(std::string_view path) const {
    return row_ != nullptr ? (*row_)[path] : dossier_.at(path);
  }
  [[nodiscard]] bool claims(json::Value claim) const {
    return row_ != nullptr ? claim.exists() : static_cast<bool>(claim);
  }

  const json::Fields* row_ = nullptr;
  json::Value dossier_;
  std::vector<std::string_view> columns_;
  std::string message_;
  std::string others_;
  std::string claimed_;
  std::string actual_;
};

auto key_of(const Measurement& m) { return std::tuple(m.metric, m.statistic, m.unit, m.value, m.samples); }

struct PrimaryPaths {
  std::string_view metric, statistic, unit, value, samples, low, high;
};

void expect_primary(Columns& columns, const Run& run, const PrimaryPaths& paths) {
  const Measurement primary = run.primary.value_or(Measurement{.metric = "none"});
  columns.expect(paths.metric, primary.metric);
  columns.expect(paths.statistic, primary.statistic);
  columns.expect(paths.unit, primary.unit);
  columns.expect(paths.value, run.primary.transform([](const Measurement& m) { return m.value; }));
  columns.expect(paths.samples, primary.samples);
  columns.expect(paths.low, run.confidence.transform([](Interval interval) { return interval.low; }));
  columns.expect(paths.high, run.confidence.transform([](Interval interval) { return interval.high; }));
}

void expect_kernel_row(Columns& columns, const Run& run, json::Value bundle) {
  const json::Value spec = bundle.at("run.spec");
  const json::Value hardware = bundle.at("environment.spec.hardware");
  columns.expect("status", spec["status"]);
  columns.expect_instant("observedAt", spec["observedAt"]);
  columns.expect_if_known("hardwareVendor", hardware["vendor"]);
  columns.expect_if_known("hardwareModel", hardware["product"]);
  columns.expect_if_known("hardwareArchitecture", hardware["architecture"]);
  columns.expect("protocolKey", spec["protocolDigest"]);
  columns.expect("environmentKey", spec["environmentDigest"]);
  columns.expect_flag("sourceNative", run.source_native);
  columns.expect_flag("hasRawEvidence", run.raw_evidence);
  expect_primary(columns, run,
                 {"primaryMetric", "primaryStatistic", "primaryUnit", "primaryValue", "sampleCount", "uncertaintyLow",
                  "uncertaintyHigh"});
}

struct TopologyPaths {
  std::string_view model, per_node, nodes, total;
};

void expect_topology(Columns& columns, json::Value topology, const TopologyPaths& paths) {
  const auto per_node = topology["acceleratorsPerNode"].number();
  const auto nodes = topology["nodeCount"].number();
  columns.expect_if_known(paths.model, topology["acceleratorModel"]);
  columns.expect(paths.per_node, per_node);
  columns.expect(paths.nodes, nodes);
  if (per_node && nodes) columns.expect(paths.total, *per_node * *nodes);
}

void expect_serving_row(Columns& columns, const Run& run, json::Value spec) {
  columns.expect("status", spec["status"]);
  columns.expect_instant("observedAt", spec["observedAt"]);
  columns.expect("qualityPolicy", spec["qualityPolicy"]);
  columns.expect("metricSetKey", metric_set_key(run));
  columns.expect_if_known("acceleratorVendor", spec.at("topology.acceleratorVendor"));
  if (const json::Value scenario = spec.at("sourceNative.scenario")) columns.expect("scenario", scenario);
  expect_topology(columns, spec["topology"],
                  {"acceleratorModel", "acceleratorCount", "nodeCount", "totalAccelerators"});
}

}  // namespace

[[gnu::noinline]] void check_row(Catalog& catalog, Entry& entry, const json::Fields& row) {
  const json::Value spec = row["manifest"]["spec"];
  Columns columns(row);
  switch (entry.manifest->kind) {
    case Kind::run: expect_kernel_row(columns, *as_run(entry.manifest), row["manifest"]); break;
    case Kind::serving_run: expect_serving_row(columns, *as_run(entry.manifest), spec); break;
    case Kind::serving_workload:
      columns.expect("streaming", spec["streaming"]);
      columns.expect("loadGeneration", spec["loadGeneration"]);
      break;
    default: break;
  }
  columns.report(catalog, entry);
  if (const json::Value listed = row["hardwareArchitecture"];
      !is_placeholder(listed) && is_placeholder(row["manifest"].at("environment.spec.hardware.architecture"))) {
    entry.listed_architecture = catalog.strings.intern(listed.text());
  }
}

void check_dossier(Catalog& catalog, Entry& entry, json::Value dossier) {
  const Run& run = *as_run(entry.manifest);
  const json::Value spec = dossier.at(run.kind == Kind::run ? "manifest.run.spec" : "manifest.spec");
  Columns columns(dossier);
  columns.expect("run.status", spec["status"]);
  columns.expect_instant("run.observedAt", spec["observedAt"]);
  columns.expect("workload.digest", spec["workloadDigest"]);
  if (run.kind == Kind::serving_run) {
    columns.expect("cohort.qualityPolicy", spec["qualityPolicy"]);
    expect_topology(columns, spec["topology"],
                    {"topology.acceleratorModel", "topology.perNode", "topology.nodes", "topology.total"});
  } else if (run.primary) {
    expect_primary(columns, run,
                   {"primary.metric", "primary.statistic", "primary.unit", "primary.value", "primary.sampleCount",
                    "primary.uncertainty.low", "primary.uncertainty.high"});
  } else {
    // The site gives a run with no measurement a placeholder.
    columns.expect("primary.metric", "none");
    columns.expect("primary.value", 0.0);
  }
  if (const json::Value copies = dossier["sourceNativeMetrics"]) {
    const std::string own = json::canonical(spec.at("sourceNative.metrics"));
    if (copies.size() > 0 && json::canonical(copies) != own)
      columns.disagree("sourceNativeMetrics", copies, either(own, "null"));
  }
  columns.report(catalog, entry);
  const Measurements own(run);
  for (const json::Value fields : dossier["measurements"].items()) {
    if (!fields["value"]) continue;
    check_measurement(catalog, entry, own, read_measurement(fields), static_cast<bool>(fields["sampleCount"]),
                      entry.origin);
  }
}

void check_page(Catalog& catalog, Entry& entry, const input::PageClaims& claims) {
  const Run& run = *as_run(entry.manifest);
  if (!claims.key_digits.empty()) entry.cohort_key = catalog.strings.keep(claims.key_digits);
  if (!claims.run_digits.empty()) {
    entry.claim = run.digest.starts_with(claims.run_digits) ? Claim::prefix : Claim::wrong;
  }
  if (entry.claim == Claim::wrong) {
    catalog.report(Issue::digest_mismatch, entry, "the run is not what the digest on its page claims",
                   cat("sha256:", claims.run_digits, "…"), run.digest.text());
  }
  const auto scale = run.primary ? nanoseconds_in(run.primary->unit) : 1;
  if (claims.headlines.empty() || !scale) {
    if (claims.whole && run.primary && run.passed()) {
      catalog.report(Issue::unsupported, entry, "the page's headline figure could not be read, so it was not checked");
    }
    return;
  }
  for (const input::Headline& headline : claims.headlines) {
    if (headline.is_rounding_of(run.value() * *scale)) continue;
    catalog.report(Issue::column_mismatch, entry, "the page's headline figure disagrees with the manifest",
                   headline.text, run.primary ? cat(exact(run.value()), " ", run.primary->unit) : "none");
  }
}

Measurements::Measurements(const Run& run) : sorted_(run.measurements) {
  sort_by(sorted_, [](const Measurement& a, const Measurement& b) { return key_of(a) < key_of(b); });
}

const Measurement* Measurements::nearest(Measurement claimed, bool claims_samples) const {
  if (!claims_samples) claimed.samples.reset();
  const auto is_namesake = [&](const Measurement& own) {
    return own.metric == claimed.metric && own.statistic == claimed.statistic;
  };
  const auto next = std::ranges::lower_bound(sorted_, key_of(claimed), {}, key_of);
  if (next != sorted_.end() && is_namesake(*next)) return &*next;
  return next != sorted_.begin() && is_namesake(next[-1]) ? &next[-1] : nullptr;
}

void check_measurement(Catalog& catalog, Entry& entry, const Measurements& own, const Measurement& claimed,
                       bool claims_samples, const Origin& origin) {
  const Run& run = *as_run(entry.manifest);
  const Measurement* const namesake = own.nearest(claimed, claims_samples);
  if (namesake != nullptr && namesake->unit == claimed.unit && namesake->value == claimed.value &&
      (!claims_samples || namesake->samples == claimed.samples)) {
    return;
  }
  catalog.disagreements.push_back({"measurements", &entry});
  const auto text = [](const Measurement& m) {
    return cat(exact(m.value), " ", clipped(m.unit, 40), m.samples ? cat(", n = ", exact(*m.samples)) : "");
  };
  entry.faulty |= origin.file->pinned || !entry.origin.file->pinned;
  catalog.report({Issue::column_mismatch, run.digest.text(),
                  cat("the measurement ", clipped(claimed.metric, 40), " · ", clipped(claimed.statistic, 40),
                      " disagrees with the manifest"),
                  origin, text(claimed), namesake != nullptr ? text(*namesake) : "none", &run});
}

void check_migrations(Catalog& catalog) {
  constexpr std::size_t kManyRows = 10;
  HashSet<const Manifest*> altered;
  for (const Finding& finding : catalog.findings) {
    if (finding.issue == Issue::digest_mismatch) altered.insert(finding.record);
  }
  std::map<std::string_view, std::set<const Entry*>> rows;
  for (const auto& [column, entry] : catalog.disagreements) {
    if (entry->form == Form::row && entry->claim == Claim::full && !altered.contains(entry->manifest))
      rows[column].insert(entry);
  }
  for (const auto& [column, entries] : rows) {
    if (entries.size() < kManyRows) continue;
    catalog.report({Issue::column_migrated, std::string(column),
                    cat("“", column, "” disagrees with the manifests in ", counted(entries.size(), "row"),
                        " whose digests all match, as it would if the site had rewritten that column")});
  }
}

}  // namespace kiview::verify
