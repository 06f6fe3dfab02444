#include "core/catalog/keys.hpp"

#include "core/base/text.hpp"
#include "core/catalog/runs.hpp"

namespace kiview {
namespace {

// Keys are written here with their members already in RFC 8785 order.
using json::quoted;

std::string canonical_or_null(json::Value value) { return value ? json::canonical(value) : "null"; }

std::string quoted_digest(const Link& link) { return link.digest ? quoted(link.digest->text()) : "null"; }

/// Workloads share a few correctness rules, so `known` keeps the key of each.
void compute_kernel_keys(Cohort& cohort, const Run& run, HashMap<std::string_view, Digest>& known) {
  if (!run.link(Kind::workload)->intact()) return;
  const Manifest& workload = *run.workload();
  if (!known.contains(workload.correctness)) known[workload.correctness] = sha256(workload.correctness);
  const Digest correctness = known[workload.correctness];
  const auto named = [](const Link& link) { return link.digest.value_or(Digest{}); };
  cohort.correctness_key = correctness;
  cohort.key = comparison_key({named(workload.links[0]), workload.digest, named(*run.link(Kind::protocol)),
                               named(*run.link(Kind::environment)), correctness, run.conditions});
}

void compute_serving_keys(Cohort& cohort, const Run& run) {
  const Link& workload_link = *run.link(Kind::serving_workload);
  const Link& model_link = *run.link(Kind::model);
  if (!workload_link.intact()) return;
  const json::Document manifest = run.open();
  const json::Document workload = workload_link.target->open();
  const json::Value spec = manifest["spec"];
  cohort.serving_protocol_key =
      cat(spec.at("harness.name").text(), "/", spec.at("harness.version").text(), "/", placement_of(spec), "/",
          workload.at("spec.streaming").is_true() ? "streaming" : "non_streaming", "/",
          workload.at("spec.loadGeneration").text());
  if (!model_link.intact()) return;
  cohort.key =
      sha256(cat(R"({"metricSetKey":)", quoted(metric_set_key(run)),                                          //
                 R"(,"modelDigest":)", quoted_digest(model_link),                                             //
                 R"(,"protocolKey":)", quoted(cohort.serving_protocol_key),                                   //
                 R"(,"qualityPolicy":)", canonical_or_null(spec["qualityPolicy"]),                            //
                 R"(,"tokenizer":)", canonical_or_null(model_link.target->open().at("spec.tokenizer.name")),  //
                 R"(,"topologyKey":)", quoted(topology_key(spec)),                                            //
                 R"(,"workloadDigest":)", quoted_digest(workload_link), "}"));
}

/// All that a run must share with its cohort.
void write_identity(std::string& identity, const Run& run) {
  identity = rule_of(run.kind).name;
  const auto rules = rule_of(run.kind).links;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (!is_entrant(rules[i].target)) identity += run.links[i].digest.value_or(Digest{}).raw();
  }
  identity += run.conditions;
}

}  // namespace

std::string_view correctness_text(json::Value correctness, json::CanonicalWriter& writer) {
  return writer.write_object({{"correctness", correctness}});
}

Digest comparison_key(const KeyParts& parts) {
  return sha256(cat(R"({"correctness":")", parts.correctness.text(),   //
                    R"(","environment":")", parts.environment.text(),  //
                    R"(","metric":)", quoted(parts.metric),            //
                    R"(,"operation":")", parts.operation.text(),       //
                    R"(","protocol":")", parts.protocol.text(),        //
                    R"(","v":1,"workload":")", parts.workload.text(), R"("})"));
}

void form_cohorts(Catalog& catalog) {
  HashMap<std::string, Cohort*> known;
  std::string identity;
  for (const Kind kind : {Kind::run, Kind::serving_run}) {
    for (Manifest* manifest : catalog.all(kind)) {
      Run& run = *as_run(manifest);
      write_identity(identity, run);
      Cohort*& cohort = known[identity];
      if (cohort == nullptr) cohort = &catalog.cohorts.emplace_back(kind == Kind::serving_run);
      cohort->runs.push_back(&run);
      run.cohort = cohort;
    }
  }
}

void compute_keys(Catalog& catalog) {
  HashMap<std::string_view, Digest> correctness_keys;
  for (Cohort& cohort : catalog.cohorts) {
    if (cohort.serving) {
      compute_serving_keys(cohort, *cohort.runs[0]);
    } else {
      compute_kernel_keys(cohort, *cohort.runs[0], correctness_keys);
    }
  }
}

}  // namespace kiview
