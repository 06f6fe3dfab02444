#include "core/verify/forms.hpp"

#include <array>

#include "core/base/text.hpp"
#include "core/catalog/runs.hpp"
#include "core/json/leaves.hpp"
#include "core/verify/columns.hpp"

namespace kiview::verify {
namespace {

/// One document on its way in.
struct Reading {
  Catalog& catalog;
  Intake& intake;
  File& file;
  Origin origin;
  std::string_view preface;

  /// Ids and keys are text. Anything else in their place is kept as JSON, so that it matches nothing.
  [[nodiscard]] std::string_view keep(json::Value value) const {
    return value && !value.is_text() ? catalog.strings.keep(json::canonical(value))
                                     : catalog.strings.keep(value.text());
  }
  [[nodiscard]] std::string_view intern(json::Value value) const {
    return value && !value.is_text() ? keep(value) : catalog.strings.intern(value.text());
  }
  /// An id link that is there has to lead somewhere, so null is an id like any other.
  [[nodiscard]] std::string_view link(json::Value id) const { return id.exists() ? either(intern(id), "null") : ""; }
  [[nodiscard]] std::optional<std::string_view> claim(json::Value value) const {
    return value.exists() ? std::optional(intern(value)) : std::nullopt;
  }
  [[nodiscard]] std::string_view retraction(json::Value at, json::Value reason) const {
    return catalog.strings.keep(join({at.text().substr(0, 10), either(reason["reason"].text(), reason.text())}, ": "));
  }

  void name(Entry& entry, json::Value id) const {
    entry.id = keep(id);
    if (!entry.id.empty()) catalog.by_id[static_cast<std::size_t>(entry.manifest->kind)][entry.id].push_back(&entry);
  }
};

void read_run_columns(const Reading& in, Entry& entry, const json::Fields& row) {
  const Run& run = *as_run(entry.manifest);
  const bool kernel = run.kind == Kind::run;
  const json::Value published = row["publishedAt"];
  const json::Value retracted = row["retractedAt"];
  entry.owner_id = in.link(row["sourceId"]);
  entry.cohort_key = in.claim(row[kernel ? "comparisonKey" : "cohortKey"]);
  (kernel ? entry.correctness_key : entry.serving_protocol_key) =
      in.claim(row[kernel ? "correctnessKey" : "protocolKey"]);
  entry.lifecycle = {
      .published = published || !published.exists(),
      .retracted = static_cast<bool>(retracted),
      .evidence = evidence_of(row, run),
      .published_at = in.catalog.strings.intern(published.text().substr(0, 10)),
      .retraction = retracted ? in.retraction(retracted, row["retractionReason"]) : "",
      .supersedes_id = in.keep(row["supersedesId"]),
  };
  ++in.file.runs;
}

void read_part_columns(const Reading& in, Entry& entry, const json::Fields& row) {
  const auto column = [&](std::string_view key) { return json::Member{key, row[key]}; };
  if (const json::Value slug = row["slug"]; slug.is_text() && slug.text() != entry.slug) entry.slug = in.keep(slug);
  entry.owner_id = in.intern(row["projectId"]);
  switch (entry.manifest->kind) {
    case Kind::project:
      entry.title = either(in.keep(row["name"]), entry.title);
      entry.columns = in.intake.keep_object({column("canonicalUrl"), column("licenseExpression")});
      break;
    case Kind::operation: entry.columns = in.intake.keep_object({column("family"), column("tags")}); break;
    case Kind::implementation:
      entry.columns =
          in.intake.keep_object({column("framework"), column("installCommand"), column("installKind"),
                                 column("installable"), column("licenseExpression"), column("sourceAvailable")});
      break;
    default: break;
  }
}

void read_manifest_row(const Reading& in, Kind kind, const json::Fields& row) {
  Entry* const entry = kind == Kind::run ? in.intake.enter_bundle(row["manifest"], Form::row, in.origin)
                                         : in.intake.enter(row["manifest"], kind, Form::row, in.origin);
  if (entry == nullptr) return;
  const KindRule& rule = rule_of(kind);
  if (!rule.claim_column.empty()) in.intake.check_claim(*entry, row[rule.claim_column]);
  if (entry->manifest->kind != kind) return;
  in.name(*entry, row["id"]);
  for (std::size_t i = 0; i < rule.links.size(); ++i) {
    if (!rule.links[i].id_column.empty()) entry->link_ids[i] = in.link(row[rule.links[i].id_column]);
  }
  (is_run(kind) ? read_run_columns : read_part_columns)(in, *entry, row);
  check_row(in.catalog, *entry, row);
}

/// What holds a manifest is not merely extra: a record in the input went unchecked, and that is a gap.
void pass_over(const Reading& in, std::string_view noun, std::string_view name, bool has_manifest, Issue note) {
  const std::string subject = clipped(name, 60);
  const Issue issue = has_manifest ? Issue::unsupported : note;
  const auto& findings = in.catalog.findings;
  if (!findings.empty() && findings.back().subject == subject && findings.back().issue == issue) return;
  in.catalog.report(
      {issue, subject, cat("the ", noun, " “", subject, "” is not known, so it was not checked"), in.origin});
}

void read_row(const Reading& in, std::string_view table, json::Value row) {
  Catalog& catalog = in.catalog;
  if (!row.is_object() || table.empty()) {
    catalog.report(Issue::malformed, in.origin, "an export line needs a table's name and a row");
  } else if (const Kind kind = kind_in_table(table); kind != Kind::unknown) {
    read_manifest_row(in, kind, json::Fields(row));
  } else if (table == "measurements" || table == "serving_measurements") {
    const json::Value samples = row["sampleCount"];
    catalog.measurements.push_back({in.origin, table == "measurements" ? Kind::run : Kind::serving_run,
                                    in.keep(row["id"]), in.keep(row["runId"]),
                                    interned(read_measurement(row), catalog.strings), samples.exists()});
    // A count that is neither a number nor null must not pass for "no count".
    if (samples && !samples.number()) catalog.measurements.back().measurement.samples = -1;
  } else if (table == "record_events") {
    in.file.has_events = true;
    catalog.events.push_back({in.origin, in.keep(row["id"]), in.keep(row["runId"]), in.keep(row["previousRunId"]),
                              in.intern(row["comparisonKey"])});
  } else if (table == "artifacts") {
    catalog.artifacts.push_back({in.origin, in.keep(row["id"]), in.keep(row["contentDigest"]), in.intern(row["uri"]),
                                 row["sizeBytes"].number()});
  } else if (table == "operation_aliases") {
    catalog.aliases.push_back({in.origin, in.keep(row["operationId"]), in.keep(row["alias"])});
  } else if (table == "sources") {
    const json::Value policy = row["policy"];
    catalog.sources.push_back({in.origin, in.keep(row["id"]), in.keep(row["slug"]), in.keep(row["name"]),
                               in.keep(policy["url"]), in.keep(policy["license"]), in.keep(policy["attribution"]),
                               row["kind"].text() == "illustrative"});
  } else {
    pass_over(in, "table", table, static_cast<bool>(row["manifest"]), Issue::unknown_table);
  }
}

void read_dossier(const Reading& in, json::Value dossier) {
  const json::Value manifest = dossier["manifest"];
  Entry* const entry = manifest["run"].exists()
                           ? in.intake.enter_bundle(manifest, Form::dossier, in.origin)
                           : in.intake.enter(manifest, Kind::serving_run, Form::dossier, in.origin);
  if (entry == nullptr) return;
  in.intake.check_claim(*entry, dossier.at("run.digest"));
  if (!is_run(entry->manifest->kind)) return;
  in.name(*entry, dossier.at("run.id"));
  const json::Value key = dossier.at(entry->manifest->kind == Kind::run ? "cohort.comparisonKey" : "cohort.key");
  if (key) entry->cohort_key = in.intern(key);

  const json::Value retracted = dossier.at("lifecycle.retracted");
  entry->lifecycle = {
      .published = static_cast<bool>(dossier.at("run.publishedAt")),
      .retracted = retracted && !retracted.is_false(),
      .superseded = static_cast<bool>(dossier.at("lifecycle.supersededById")),
      .evidence = evidence_named(dossier["evidence"].text()),
      .published_at = in.catalog.strings.intern(dossier.at("run.publishedAt").text().substr(0, 10)),
      .retraction = in.retraction(retracted["at"], retracted["reason"]),
      .supersedes_id = in.keep(dossier.at("lifecycle.supersedesId")),
  };
  const auto part = [&](std::string_view name) { return json::Member{name, dossier[name]}; };
  entry->columns =
      in.intake.keep_object({part("artifacts"), part("attestations"), part("attribution"), part("cohort"),
                             part("configuration"), part("illustrative"), part("implementation"), part("lifecycle"),
                             part("model"), part("operation"), part("project"), part("provenance"), part("workload")});
  as_run(entry->manifest)->illustrative |= dossier.at("provenance.source.kind").text() == "illustrative";
  check_dossier(in.catalog, *entry, dossier);
  in.catalog.report({Issue::unchecked_text, "dossier",
                     "a dossier's rank, names and display copies are the site's word, and are not checked", in.origin});
  ++in.file.runs;
}

void read_bundle(const Reading& in, json::Value bundle) {
  Entry* const entry = in.intake.enter_bundle(bundle, Form::bundle, in.origin);
  if (entry == nullptr || entry->manifest->kind != Kind::run) return;
  check_page(in.catalog, *entry, input::read_page_claims(cat(in.preface, bundle[input::kPageTextKey].text())));
  for (const auto [name, part] : bundle.members()) {
    if (name == "run" || name == "protocol" || name == "environment" || (name == input::kPageTextKey && part.is_text()))
      continue;
    pass_over(in, "bundle's part", name, json::canonical(part).contains(R"("apiVersion":)"), Issue::unchecked_text);
  }
  ++in.file.runs;
}

void read_manifest(const Reading& in, json::Value manifest) {
  const Entry* const entry = in.intake.enter(manifest, Kind::unknown, Form::alone, in.origin);
  if (entry != nullptr && is_run(entry->manifest->kind)) ++in.file.runs;
}

void read_pointer(const Reading& in, json::Value pointer) {
  if (const auto digest = Digest::parse_typed(pointer["sha256"].text())) {
    in.catalog.pointers.push_back({in.origin, *digest, in.keep(pointer["file"])});
  } else {
    in.catalog.report(Issue::malformed, in.origin, "the sha256 of this latest.json is not 64 hexadecimal digits");
  }
}

void read_timings(const Reading& in, json::Value timings) {
  in.catalog.timings.push_back({in.origin, in.catalog.strings.keep(json::canonical(timings))});
}

void read_source_reply(const Reading& in, json::Value reply) {
  const json::Value content = reply.at("sourceCode.content");
  const Digest digest = sha256(content.text());
  if (in.catalog.code.contains(digest)) return;
  in.catalog.code[digest] = {in.origin, in.keep(content), in.keep(reply.at("implementation.digest"))};
}

bool is_timing_file(json::Value value) {
  for (const auto [level, problems] : value.members()) {
    for (const auto [problem, figures] : problems.members()) {
      if (problem.ends_with(".py") && figures["mean"].exists()) return true;
    }
  }
  return false;
}

struct FormRule {
  std::string_view role;
  bool (*fits)(json::Value);
  void (*read)(const Reading&, json::Value);
};

/// Every form but an export's row. The first that fits reads the document.
constexpr auto kForms = std::to_array<FormRule>({
    {"dossier", [](json::Value v) { return v["manifest"].exists() && v["run"].exists(); }, read_dossier},
    {"bundle", [](json::Value v) { return v.at("run.spec").exists() || v.at("run.kind").exists(); }, read_bundle},
    {"manifest", [](json::Value v) { return v["apiVersion"].exists() && v["kind"].exists(); }, read_manifest},
    {"export pointer", [](json::Value v) { return v["sha256"].exists() && (v["file"] || v["url"]); }, read_pointer},
    {"source code", [](json::Value v) { return v.at("sourceCode.content").is_text(); }, read_source_reply},
    {"timing file", is_timing_file, read_timings},
});

}  // namespace

input::Taken read_document(Catalog& catalog, Intake& intake, File& file, const input::Document& document) {
  const Reading in{catalog, intake, file, {&file, document.line, document.ordinal}, document.preface};
  const json::Value value = document.value;
  if (const json::Value table = value["table"], row = value["row"]; table.exists() && row.exists()) {
    file.role = "export";
    file.has_rows = true;
    read_row(in, table.text(), row);
    return input::Taken::export_row;
  }
  for (const FormRule& form : kForms) {
    if (!form.fits(value)) continue;
    file.role = either(file.role, form.role);
    form.read(in, value);
    return input::Taken::record;
  }
  return input::Taken::unknown;
}

}  // namespace kiview::verify
