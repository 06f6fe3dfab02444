// /serving-runs/{id or digest}. MLPerf's terms ask for each result unmodified, with its round, division, submitter,
// system and entry id.
#include "core/analysis/names.hpp"
#include "core/base/text.hpp"
#include "core/page/pages/pages.hpp"
#include "core/page/parts/facts.hpp"
#include "core/page/parts/run_actions.hpp"
#include "core/page/parts/run_facts.hpp"
#include "core/page/parts/run_result.hpp"
#include "core/page/parts/trust.hpp"

namespace kiview::page {
namespace {

Facts submission_facts(const Draft& draft, const ServingRun& run, json::Value spec) {
  Facts facts{.title = "Entry"};
  add_fact(facts, "submitter", link_in(run, Kind::project), run.standing_of_names());
  add_fact(facts, "round", plain(spec.at("harness.version").text()), run.standing());
  for (const std::string_view key : {"division", "category", "scenario"})
    add_fact(facts, key, plain(spec["sourceNative"][key].text()), run.standing());
  add_provenance(draft, run, facts);
  return facts;
}

Facts setup_facts(const ServingRun& run, json::Value spec) {
  Facts facts{.title = "Hardware and harness"};
  add_leaves(facts, spec["topology"], run.standing());
  add_leaves(facts, spec["harness"], run.standing(), "harness");
  add_leaves(facts, spec["qualityPolicy"], run.standing(), "quality policy");
  return facts;
}

}  // namespace

void serving_run_page(Draft& draft) {
  const ServingRun* const subject = as_serving_run(subject_run(draft, Kind::serving_run));
  if (subject == nullptr) return;
  const ServingRun& run = *subject;
  const json::Document manifest = run.open();
  const json::Value spec = manifest["spec"];
  draft.use(run);
  draft.title(analysis::name_of(&run),
              with_state(draft, run,
                         dotted({dim(analysis::entrant_of(run)), dim(analysis::hardware_of(run)),
                                 dim(spec.at("sourceNative.division").text()), dim(run.external_id())})));
  add_notices(draft, run);
  for (const json::Value caveat : spec["caveats"].items())
    draft.notice(Tone::warning, "Caveat", {plain(caveat.text())});
  if (draft.compact()) {
    add_card(draft, run);
    return;
  }
  draft.add_aside(result_blocks(draft, run), {chain_of_checks(draft, run)});
  if (draft.withholds(run)) return;
  draft.add_grid({submission_facts(draft, run, spec), setup_facts(run, spec), spec_facts("Workload", run.workload()),
                  spec_facts("Configuration", run.configuration()), spec_facts("Stack", run.stack()),
                  spec_facts("Model", run.model()), measurement_facts(run), native_facts(run)});
  add_run_actions(draft, run);
}

}  // namespace kiview::page
