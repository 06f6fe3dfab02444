#include "core/catalog/runs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/json/canonical.hpp"
#include "core/json/leaves.hpp"

namespace kiview {
namespace {

constexpr auto kEvidenceNames =
    std::to_array<std::string_view>({"", "reported", "reproducible", "verified", "replicated"});

void read_timing(Run& run, json::Value timing, Strings& strings) {
  const json::Value latency = timing["latencyNs"];
  const auto samples = timing["samples"].number();
  for (const auto [key, figure] : latency.members()) {
    const std::string_view statistic = key == "minimum" ? "min" : key == "maximum" ? "max" : strings.intern(key);
    if (const auto value = figure.number()) run.measurements.push_back({"latency", statistic, "ns", *value, samples});
  }

  // The input's key order is not part of the record. The centre comes first, then the extremes.
  const auto place = [](const Measurement& m) {
    static constexpr auto kFirst = std::to_array<std::string_view>({"mean", "median", "min", "max"});
    return std::pair(std::ranges::find(kFirst, m.statistic), m.statistic);
  };
  sort_by(run.measurements, [&](const Measurement& a, const Measurement& b) { return place(a) < place(b); });

  const std::string_view statistic = timing["primaryStatistic"].text();
  const auto mean = latency["mean"].number();
  const auto median = latency["median"].number();
  if (const auto value = (statistic == "mean" && mean) || !median ? mean : median) {
    run.primary = {"latency", strings.intern(statistic), "ns", *value, samples};
  }
  const auto low = latency["confidence95"].item(0).number();
  const auto high = latency["confidence95"].item(1).number();
  if (low && high) run.confidence = {*low, *high};
}

std::optional<Measurement> throughput_of(const Run& run) {
  for (const std::string_view wanted : {"output_token_throughput", "throughput"}) {
    for (const Measurement& measurement : run.measurements) {
      if (measurement.metric.contains(wanted)) return measurement;
    }
  }
  return std::nullopt;
}

std::string conditions_of(const Run& run, json::Value spec) {
  if (run.kind == Kind::run) {
    return run.primary ? cat(run.primary->metric, ":", run.primary->statistic, ":", run.primary->unit) : "none";
  }
  return cat(json::canonical(spec.at("harness.name")), json::canonical(spec.at("harness.version")),
             json::quoted(placement_of(spec)), json::quoted(topology_key(spec)), json::canonical(spec["qualityPolicy"]),
             metric_set_key(run));
}

}  // namespace

[[gnu::noinline]] void read_run(Run& run, json::Value spec, Strings& strings) {
  run.status = strings.intern(spec["status"].text());
  run.observed = parse_instant(spec["observedAt"].text());
  run.illustrative = spec["illustrative"].is_true();

  const json::Value native = spec["sourceNative"];
  run.source_native = static_cast<bool>(native);
  run.source_slug = strings.intern(native["source"].text());
  run.benchmark = strings.intern(native["benchmark"].text());
  run.external_id = strings.keep(native["externalId"].text());

  const json::Value evidence = spec["evidence"];
  const json::Value timing = spec["timing"];
  const json::Value measurements = spec["measurements"];
  run.raw_evidence = evidence["logs"] || evidence["rawSamples"] || timing["rawSamples"];
  run.measurements.reserve(timing["latencyNs"].size() + measurements.size());
  if (timing) read_timing(run, timing, strings);
  for (const json::Value fields : measurements.items()) {
    const Measurement measurement = read_measurement(fields);
    if (!std::isnan(measurement.value)) run.measurements.push_back(interned(measurement, strings));
  }
  if (run.kind == Kind::serving_run) {
    const json::Value topology = spec["topology"];
    run.primary = throughput_of(run);
    run.scenario = strings.intern(native["scenario"].text());
    run.accelerator = strings.intern(topology["acceleratorModel"].text());
    run.accelerators =
        topology["acceleratorsPerNode"].number().value_or(0) * topology["nodeCount"].number().value_or(1);
  } else if (!timing && !run.measurements.empty()) {
    run.primary = run.measurements.front();
  }
  run.conditions = strings.intern(conditions_of(run, spec));
}

Measurement read_measurement(json::Value fields) {
  return {fields["metric"].text(), fields["statistic"].text(), fields["unit"].text(),
          fields["value"].number().value_or(NAN), fields["sampleCount"].number()};
}

Measurement interned(Measurement measurement, Strings& strings) {
  for (std::string_view* text : {&measurement.metric, &measurement.statistic, &measurement.unit}) {
    *text = strings.intern(*text);
  }
  return measurement;
}

std::string_view placement_of(json::Value spec) {
  return either(spec.at("harness.placement").text(), either(spec["placement"].text(), "unspecified"));
}

std::string topology_key(json::Value spec) {
  const json::Value topology = spec["topology"];
  return cat(either(topology["acceleratorVendor"].text(), "unknown"), "/", topology["acceleratorModel"].text(), "/",
             json::shown(topology["acceleratorsPerNode"]), "x", json::shown(topology["nodeCount"]), "/",
             either(topology["interconnect"].text(), "unspecified"));
}

std::string metric_set_key(const Run& run) {
  std::set<std::string> pairs;
  for (const Measurement& measurement : run.measurements)
    pairs.insert(cat(measurement.metric, "·", measurement.statistic));
  return join(pairs, ",");
}

Evidence evidence_of(const json::Fields& row, const Run& run) {
  if (row["independentReplicationCount"].number() >= 2) return Evidence::replicated;
  if (row["reproducedByKernelindex"].is_true()) return Evidence::verified;
  return row["sourceAvailable"].is_true() && run.raw_evidence ? Evidence::reproducible : Evidence::reported;
}

Evidence evidence_named(std::string_view name) {
  const auto found = std::ranges::find(kEvidenceNames, name);
  return found == kEvidenceNames.end() ? Evidence::unknown : static_cast<Evidence>(found - kEvidenceNames.begin());
}

std::string_view name_of(Evidence evidence) { return kEvidenceNames[static_cast<std::size_t>(evidence)]; }

}  // namespace kiview
