#include "core/page/parts/run_parts.hpp"

#include <algorithm>

#include "core/analysis/figures.hpp"
#include "core/analysis/names.hpp"
#include "core/analysis/ranking.hpp"
#include "core/base/numbers.hpp"
#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/json/canonical.hpp"
#include "core/json/leaves.hpp"
#include "core/page/parts/charts.hpp"
#include "core/page/parts/facts.hpp"
#include "core/page/parts/run_table.hpp"
#include "core/page/parts/trust.hpp"

namespace kiview::page {
namespace {

using analysis::quantity_text;

Text spread_caption(const Run& run) {
  if (!run.primary || !run.passed()) return {dim("This run gave no result to rank.")};
  const Measurement& primary = *run.primary;
  const auto deviation = run.statistic("std");
  const std::string spread =
      run.confidence
          ? cat("± ", quantity_text((run.confidence->high - run.confidence->low) / 2, primary.unit), " (95%)")
      : deviation ? cat("± ", quantity_text(*deviation, primary.unit), " (standard deviation)")
                  : "";
  const std::string basis =
      primary.samples ? cat(primary.statistic, " of ", grouped(*primary.samples)) : analysis::metric_text(run);
  return {dim(join({spread, basis, analysis::spread_of(run) ? "" : "no spread published"}, " · "))};
}

Text unranked_sentence(const Draft& draft, const Run& run) {
  if (run.exported || run.broken || run.outside_pin || !run.passed() || run.lifecycle.retracted ||
      run.lifecycle.superseded) {
    return {bold("Not ranked"), plain(cat(": ", unranked_word(run), "."))};
  }
  const auto rank = analysis::dossier_of(run).at("cohort.rank").number();
  Text text = rank ? Text{bold(cat("Rank ", exact(*rank), " on the site's word.")),
                          plain(" Its whole group is not loaded, so kiview cannot check that. ")}
                   : Text{bold("No rank"), plain(": its comparison group is not loaded. The export has it. ")};
  if (draft.can_fetch() && !draft.compact()) text.push_back(action("Open the published catalog", "published"));
  return text;
}

Text rank_sentence(const Run& run) {
  const Cohort& cohort = *run.cohort;
  const Run& best = cohort.lead();
  Text text = {bold(cat("Rank ", std::to_string(run.rank), " of ", grouped(cohort.ranked.size()))), plain(" in its "),
               link("comparison group", route_of(cohort))};
  if (cohort.ranked.size() == 1) {
    text.push_back(plain(": it is unopposed."));
    return text;
  }
  const Run& other = &run == &best ? *cohort.ranked[1] : best;
  const std::string_view quantity = cohort.serving ? " the throughput of " : " the time of ";
  text.push_back(plain(
      run.rank == other.rank || other.value() <= 0
          ? cat(", tied with ", analysis::entrant_of(other), ". ")
          : cat(", ", analysis::ratio_text(run.value() / other.value()), quantity, analysis::entrant_of(other), ". ")));
  text.push_back(link(cat("Compare with #", std::to_string(other.rank)), compare_route(run, other)));
  return text;
}

/// The run with the peers that were fetched or opened beside it, fastest first but with no rank.
Runs loaded_peers(const Run& run) {
  constexpr std::size_t kMost = 8;
  Runs peers;
  if (!run.primary || !run.passed() || run.broken) return peers;
  std::ranges::copy_if(run.cohort->runs, std::back_inserter(peers), [&](const Run* peer) {
    return peer != &run && peer->passed() && !peer->broken && !peer->lifecycle.retracted && !peer->lifecycle.superseded;
  });
  const auto better = [](const Run* a, const Run* b) { return analysis::beats(*a, *b); };
  sort_by(peers, better);
  peers.resize(std::min(peers.size(), kMost - 1));
  peers.insert(std::ranges::upper_bound(peers, &run, better), &run);
  return peers;
}

std::string citation(const Draft& draft, const Run& run) {
  const Source* const source = analysis::source_of(draft.catalog, run);
  const std::string_view credit = source != nullptr ? either(source->attribution, source->name) : run.source_slug;
  return join({printable(cat("KernelIndex. ", analysis::title_of(run), ": ", analysis::value_text(run), " (",
                             analysis::metric_text(run), "), observed ", date_of(run), ".")),
               printable(cat("Source: ", either(credit, "unknown"), ".")), printable(site_address(draft, run)),
               run.digest.text(), cat("Accessed ", date_text(draft.catalog.now), ".")},
              "\n");
}

/// The hashed bytes with the metadata put back, as the site shows a manifest.
std::string with_metadata(const Manifest& manifest) {
  if (manifest.entry->metadata.empty()) return std::string(manifest.canonical);
  return cat(manifest.canonical.substr(0, manifest.canonical.size() - 1), R"(,"metadata":)", manifest.entry->metadata,
             "}");
}

std::string bundle_text(const Run& run) {
  if (run.kind == Kind::serving_run) return with_metadata(run);
  std::string text = cat(R"({"run":)", with_metadata(run));
  for (const Manifest* part : {run.protocol(), run.environment()}) {
    if (part != nullptr) text += cat(",\"", rule_of(part->kind).noun, "\":", with_metadata(*part));
  }
  return text + "}";
}

}  // namespace

const Run* subject_run(Draft& draft, Kind kind) {
  const Run* const run = as_run(draft.subject(kind));
  const std::string& reference = draft.route.subject;
  if (run != nullptr) return run;
  Choices ways;
  if (draft.can_fetch() && (is_id(reference) || Digest::parse_typed(reference))) {
    ways.choices.push_back({action("Fetch it from the site", kind == Kind::run ? "fetch-run" : "fetch-run?serving=1",
                                   "reference", reference)});
  }
  if (draft.setting.host == Setting::Host::app) ways.choices.push_back({link("Open other records", {"open"})});
  if (!ways.choices.empty()) draft.add(std::move(ways));
  return nullptr;
}

Figure figure_of(const Draft& draft, const Run& run, Text caption) {
  if (draft.withholds(run))
    return {.text = "Withheld", .caption = {dim("The pin does not cover this run.")}, .tone = Tone::bad};
  const bool measured = run.primary && run.passed();
  return {plain(capitalised(analysis::value_text(run))).text, measured ? std::optional(run.value()) : std::nullopt,
          measured ? plain(run.primary->unit).text : "",      std::move(caption),
          measured && !run.broken ? Tone::plain : Tone::bad,  run.broken ? Standing::asserted : run.standing()};
}

Blocks result_blocks(Draft& draft, const Run& run) {
  const Cohort& cohort = *run.cohort;
  Blocks blocks = {figure_of(draft, run, spread_caption(run))};
  const Runs shown = run.rank != 0  ? excerpt(cohort, &run, draft.compact() ? 5 : 8)
                     : run.exported ? Runs()
                                    : loaded_peers(run);
  if (std::ranges::any_of(shown, [&](const Run* peer) { return draft.withholds(*peer); })) {
    blocks.emplace_back(
        small("The pin does not cover the other runs of its group, so they and the rank are left out."));
    return blocks;
  }
  blocks.emplace_back(Paragraph{run.rank != 0 ? rank_sentence(run) : unranked_sentence(draft, run)});
  if (shown.size() < 2) return blocks;

  Chart chart = bars("group", shown, run.rank != 0 ? &cohort.lead() : nullptr, &run);
  if (run.rank == 0) {
    chart.caption.push_back(dim(" These are only the runs that are loaded."));
  } else {
    const auto own = std::ranges::find(cohort.ranked, &run);
    const auto ahead = own == cohort.ranked.begin() ? own : own - 1;
    chart.caption.push_back(dim(cat(" ", analysis::lead_text(*ahead[0], *ahead[1]))));
  }
  blocks.emplace_back(with_downloads(draft, std::move(chart)));
  return blocks;
}

void add_notices(Draft& draft, const Run& run) {
  add_findings(draft, run);
  if (run.imitates != nullptr) {
    draft.say({link("Open the run that it poses as", route_of(*run.imitates)), dim(" · "),
               link("Compare the two, field by field", compare_route(run, *run.imitates))});
  }
  if (run.lifecycle.retracted)
    draft.notice(Tone::bad, "Retracted", {plain(either(run.lifecycle.retraction, "No reason was given."))});
  if (run.lifecycle.superseded) {
    draft.notice(Tone::warning, "Superseded",
                 {run.successor != nullptr ? link("A later run replaces this one.", route_of(*run.successor))
                                           : plain("The run that replaces this one is not loaded.")});
  }
  const json::Document dossier = analysis::dossier_of(run);
  if (const json::Value dispute = dossier.at("lifecycle.disputed"))
    draft.notice(Tone::warning, "Disputed on the site", {plain(dispute["reason"].text())});
}

Text with_state(const Draft& draft, const Run& run, Text text) {
  append_dotted(text, dim(cat("observed ", date_of(run))));
  append_dotted(text, run.passed() ? dim(analysis::status_text(run)) : marked(analysis::status_text(run), Tone::bad));
  if (analysis::is_stale(run, draft.catalog.now))
    append_dotted(text, marked("stale: over 180 days old", Tone::warning));
  return text;
}

void add_card(Draft& draft, const Run& run) {
  const Checks checks = chain_of_checks(draft, run);
  draft.page.compact = true;
  draft.add(result_blocks(draft, run));
  draft.say(dotted({checks.title, digest_span(run.digest.text()), action("Show details", "expand")}));
  draft.add(Paragraph{checks.intro, true});
}

Facts measurement_facts(const Run& run) {
  Facts facts{.title = "Measurements"};
  const Standing standing = run.standing();
  for (const Measurement& measurement : run.measurements) {
    const std::string_view statistic = measurement.statistic;
    const std::string_view name = statistic == "min"   ? "minimum"
                                  : statistic == "max" ? "maximum"
                                  : statistic == "std" ? "standard deviation"
                                                       : statistic;
    const std::string label =
        measurement.metric == "latency"
            ? std::string(name)
            : join({analysis::field_words(measurement.metric), name == "unspecified" || name == "reported" ? "" : name},
                   " · ");
    add_fact(facts, label, plain(quantity_text(measurement.value, measurement.unit)), standing);
  }
  if (run.confidence) {
    add_fact(facts, "95% interval",
             plain(cat(analysis::duration_text(run.confidence->low, 4), " to ",
                       analysis::duration_text(run.confidence->high, 4))),
             standing);
  }
  if (run.primary && run.primary->samples) add_fact(facts, "samples", plain(grouped(*run.primary->samples)), standing);
  if (facts.facts.empty()) facts.note = {dim("None were published with this run.")};
  return facts;
}

Facts native_facts(const Run& run) {
  Facts facts{.title = "The source's own metrics"};
  add_leaves(facts, run.open().at("spec.sourceNative.metrics"), run.standing());
  return facts;
}

void add_provenance(const Draft& draft, const Run& run, Facts& facts) {
  const Standing asserted = run.standing_of_assertions();
  const Source* const source = analysis::source_of(draft.catalog, run);
  add_fact(facts, "source", source != nullptr ? web_link(source->name, source->url) : plain(run.source_slug),
           source != nullptr ? asserted : run.standing());
  add_fact(facts, "benchmark", plain(run.benchmark), run.standing());
  add_fact(facts, run.kind == Kind::run ? "external id" : "entry id", plain(run.external_id), run.standing());
  add_fact(facts, "comparison", plain(run.source_native ? "source-native" : "strict"), run.standing());
  if (run.predecessor != nullptr) add_fact(facts, "supersedes", run_link(*run.predecessor), asserted);
  add_fact(facts, "published", plain(run.lifecycle.published_at), asserted);
  if (!run.entry->id.empty()) add_fact(facts, "id", digest_span(run.entry->id, 18), asserted);
  add_leaves(facts, json::reopen(run.entry->metadata)["labels"], asserted);
}

void add_run_actions(Draft& draft, const Run& run) {
  if (draft.interactive()) {
    Choices buttons{.choices = {draft.toggle("Show manifest", "manifest"), draft.toggle("Cite", "cite")}};
    if (draft.setting.host == Setting::Host::app)
      buttons.choices.push_back({collect_action(draft, run, "Add to compare", "Remove from compare")});
    if (!run.illustrative)
      buttons.choices.push_back({web_link("Report a fault on the site", site_address(draft, run))});
    draft.add(std::move(buttons));
  }
  if (draft.shows("cite")) {
    const std::string text = citation(draft, run);
    draft.heading("Cite this record", {action("Copy", "copy", "text", text)});
    draft.add(Code{text});
  }
  if (draft.shows("manifest")) {
    const std::string text = json::indented(bundle_text(run));
    draft.heading("Canonical manifest",
                  dotted({action("Copy", "copy", "text", text),
                          action("Save the run's hashed bytes", "save?format=canonical", "block", run.digest.text())}));
    draft.add(Code{printable(text, "\n")});
  }
}

std::string site_address(const Draft& draft, const Run& run) {
  const std::string_view site = draft.setting.site;
  return cat(site.substr(0, site.find_last_not_of('/') + 1), route_of(run).text());
}

}  // namespace kiview::page
