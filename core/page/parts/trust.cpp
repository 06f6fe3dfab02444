#include "core/page/parts/trust.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/catalog/runs.hpp"

namespace kiview::page {
namespace {

enum class Chain : std::uint8_t { failed, unclaimed, unpinned, partial, match, pinned };

struct ChainWords {
  std::string_view word;
  std::string_view title;
  Tone tone;
};

/// In the order of `Chain`.
constexpr auto kChainWords = std::to_array<ChainWords>({
    {"failed", "Checks failed", Tone::bad},
    {"unclaimed", "Partly checked", Tone::warning},
    {"unpinned", "Outside the pin", Tone::warning},
    {"partial", "Partly checked", Tone::warning},
    {"match", "Digests match", Tone::good},
    {"pinned", "Pinned, and digests match", Tone::good},
});

bool chain_is_loaded(const Manifest& manifest) {
  return std::ranges::all_of(manifest.links, [](const Link& link) {
    return !link.digest || (link.target != nullptr && chain_is_loaded(*link.target));
  });
}

Chain chain_of(const Catalog& catalog, const Run& run) {
  if (run.broken) return Chain::failed;
  if (run.standing() == Standing::asserted) return Chain::unclaimed;
  if (!run.pinned && (run.outside_pin || !catalog.pins.empty())) return Chain::unpinned;
  if (!chain_is_loaded(run)) return Chain::partial;
  return run.pinned ? Chain::pinned : Chain::match;
}

Check make_check(std::string_view name, std::string_view state, Tone tone, const std::optional<Digest>& digest) {
  Check check{marked(name, tone), std::string(state), digest ? digest->text() : ""};
  const bool fine = tone == Tone::good;
  if (!fine) check.label.text += cat(": ", state);
  if (state == "pinned") check.label.mark = Mark::pin;
  if (digest) check.detail = digest_span(check.digest);
  return check;
}

Check check_of(const Manifest& manifest, bool intact) {
  const std::string name = capitalised(rule_of(manifest.kind).noun);
  if (manifest.faulty || !intact) {
    return make_check(name, manifest.entry->claim == Claim::wrong || !intact ? "mismatch" : "failed", Tone::bad,
                      manifest.digest);
  }
  if (manifest.standing() == Standing::asserted) return make_check(name, "unclaimed", Tone::warning, manifest.digest);
  Check check = make_check(name, manifest.pinned ? "pinned" : "match", Tone::good, manifest.digest);
  if (!manifest.pinned && manifest.entry->claim == Claim::prefix) check.label.text += " (first digits)";
  return check;
}

Check check_of(const Manifest* namer, Kind kind) {
  const Link* const link = namer != nullptr ? namer->link(kind) : nullptr;
  if (link != nullptr && link->target != nullptr) return check_of(*link->target, link->intact());
  return make_check(capitalised(rule_of(kind).noun), "not loaded", Tone::dim,
                    link != nullptr ? link->digest : std::nullopt);
}

Check key_check(const Run& run) {
  constexpr std::string_view kName = "Comparison key";
  const auto& key = run.cohort->key;
  if (!key) return make_check(kName, "needs more manifests", Tone::dim, key);
  bool claimed = false;
  for (const Entry* entry = run.entries; entry != nullptr; entry = entry->next) {
    if (!entry->cohort_key || !run.heeds(entry->origin)) continue;
    if (!key->starts_with(either(typed_digits(*entry->cohort_key), "-")))
      return make_check(kName, "mismatch", Tone::bad, key);
    claimed = true;
  }
  if (run.under_pin()) return make_check(kName, "pinned", Tone::good, key);
  return make_check(kName, claimed ? "match" : "computed", claimed ? Tone::good : Tone::dim, key);
}

Text intro_of(const Draft& draft, const Run& run, Chain chain) {
  const std::string_view where = draft.interactive() ? "Recomputed in this browser. " : "Recomputed here. ";
  if (chain == Chain::failed)
    return {dim("This is not the record that its input claims it to be. Do not rely on its figures. "),
            link("See the findings", {"verify"})};
  if (chain == Chain::unclaimed)
    return {
        dim(cat(where, "Nothing loaded says what the run's digest should be, so its timing could have been altered."))};
  if (chain == Chain::unpinned)
    return {dim(run.outside_pin ? "A file is pinned, and this run is not in it."
                                : "A pin was given, and it does not cover this run.")};
  if (run.pinned)
    return {dim(cat(where, run.in_pinned_file ? "The file that holds it has the pinned digest."
                                              : "The run has the pinned digest."))};
  if (!draft.interactive() || draft.setting.host == Setting::Host::widget)
    return {dim(cat(where, "Claims come from the input itself; no pin checks its origin."))};
  return {dim(cat(where, "Claims come from the file itself; ")), link("pin a digest", {"verify"}),
          dim(" to check its origin.")};
}

bool is_in_chain(const Manifest& manifest, const Manifest* part) {
  return &manifest == part || std::ranges::any_of(manifest.links, [&](const Link& link) {
    return link.target != nullptr && is_in_chain(*link.target, part);
  });
}

std::size_t count_pinned_runs(const Catalog& catalog) {
  return static_cast<std::size_t>(std::ranges::count_if(catalog.all_runs, &Run::under_pin));
}

/// What the pins cover and what they leave open, in a few words. Empty if there is none.
std::string pin_reach(const Catalog& catalog) {
  if (catalog.pins.empty() && std::ranges::none_of(catalog.files, &File::pinned)) return "";
  const bool names = analysis::coverage_of(catalog).assertions == Standing::pinned;
  if (catalog.pinned() && catalog.all_runs.empty()) return names ? "pinned with names" : "pinned: content, not names";
  if (catalog.pinned()) return names ? "pinned with names and ranks" : "pinned: figures, not names or ranks";
  const std::size_t runs = count_pinned_runs(catalog);
  return runs == 0 ? "the pin covers no run"
                   : cat("the pin covers the figures of ", grouped(runs), ", not names or ranks");
}

}  // namespace

Span verdict_span(const Catalog& catalog) {
  const Verdict verdict = catalog.verdict();
  if (verdict == Verdict::failed)
    return marked(cat("Checks failed: ", counted(catalog.count(Severity::error), "error")), Tone::bad);
  if (verdict == Verdict::partial)
    return marked(cat("Partly checked: ", counted(catalog.count(Severity::gap), "gap")), Tone::warning);
  const std::size_t kernel_runs = catalog.all(Kind::run).size();
  const std::string what = kernel_runs > 0            ? counted(kernel_runs, "run")
                           : catalog.all_runs.empty() ? counted(catalog.parts.size(), "manifest")
                                                      : counted(catalog.all_runs.size(), "serving run");
  return marked(join({what, "all digests match", pin_reach(catalog)}, ", "), Tone::good);
}

std::string verdict_meaning(const Catalog& catalog) {
  if (catalog.verdict() == Verdict::failed)
    return "Something loaded is not what it claims to be. A run with an error in its chain is never ranked.";
  const std::string_view gaps =
      catalog.verdict() == Verdict::partial ? "Nothing is wrong, but not everything could be checked. " : "";
  if (catalog.pinned()) {
    const analysis::Coverage coverage = analysis::coverage_of(catalog);
    return cat(gaps, "Every run is under a pin",
               !coverage.file_pinned ? ", which covers its figures and the manifests that it names. It leaves open the "
                                       "names, the project, the peers and so the rank. "
               : coverage.any_outside_pin ? ", which covers all that the pinned file says. It leaves open the records "
                                            "from other files, marked [unpinned]. "
                                          : ", which covers all that the file says, names and ranks too. ",
               "No digest shows that a timing is honest.");
  }
  const std::size_t pinned = count_pinned_runs(catalog);
  return cat(
      gaps,
      pinned > 0 ? cat("Only ", grouped(pinned), " of ", counted(catalog.all_runs.size(), "run"),
                       " are under a pin. Other claims")
                 : "The claims",
      " come from the input itself, so they show consistency, not origin: a forger can recompute them all. No digest "
      "shows that a timing is honest.");
}

std::string standings_key(const analysis::Coverage& coverage) {
  const std::string_view names =
      !coverage.file_pinned      ? "Names, ranks and whatever is marked * are asserted: no digest covers them."
      : coverage.any_outside_pin ? "The pin covers names and ranks, but nothing marked * or unpinned."
                                 : "The pin covers names and ranks, but nothing marked *.";
  return join({names, coverage.any_asserted_figure ? "No matching digest covers some of the loaded timings." : "",
               coverage.any_disputed ? "The inputs disagree about what is marked disputed." : ""},
              " ");
}

Span digests_word(const Catalog& catalog, const Run& run) {
  const ChainWords& words = kChainWords[std::to_underlying(chain_of(catalog, run))];
  return marked(words.word, words.tone);
}

Checks chain_of_checks(const Draft& draft, const Run& run) {
  const Chain chain = chain_of(draft.catalog, run);
  const ChainWords& words = kChainWords[std::to_underlying(chain)];
  Checks card{
      .title = marked(chain == Chain::partial && run.pinned ? "Pinned, and partly checked" : words.title, words.tone),
      .intro = intro_of(draft, run, chain)};
  card.checks.push_back(check_of(run, true));
  for (const LinkRule& rule : rule_of(run.kind).links) card.checks.push_back(check_of(&run, rule.target));
  card.checks.push_back(run.kind == Kind::run ? check_of(run.workload(), Kind::operation)
                                              : check_of(run.named(Kind::configuration), Kind::stack));
  card.checks.push_back(key_check(run));
  if (run.traced_to != nullptr)
    card.checks.push_back({marked("Source's timing file", Tone::good), "match", "", dim("agrees")});
  if (const Manifest* implementation = run.implementation();
      implementation != nullptr && implementation->code && draft.catalog.code.contains(*implementation->code)) {
    card.checks.push_back(make_check("Source code", "match", Tone::good, implementation->code));
  }
  const std::string_view level = name_of(run.lifecycle.evidence);
  card.note = {dim(analysis::standing_of_names(run) == Standing::pinned
                       ? "The pin covers the names and the rank too. No digest shows that a timing is honest."
                       : cat("No digest covers the names, the rank or the evidence level",
                             level.empty() ? "" : cat(" (", capitalised(level), ")"),
                             ", and none shows that a timing is honest."))};
  return card;
}

std::string sentence_of(const Finding& finding) { return cat(capitalised(finding.message), "."); }

Text expected_and_actual(const Finding& finding, std::size_t digits) {
  const auto value = [&](const std::string& text) {
    return text.starts_with("sha256:") ? digest_span(text, digits) : mono(text);
  };
  if (finding.expected.empty() || finding.actual.empty()) return {};
  if (finding.issue == Issue::retitled)
    return {dim("shown "), mono(finding.expected), dim(" · also given as "), mono(finding.actual)};
  const bool digests = finding.issue == Issue::digest_mismatch || finding.issue == Issue::column_mismatch;
  return {dim(digests ? "claimed " : "expected "), value(finding.expected), dim(digests ? " · computed " : " · found "),
          value(finding.actual)};
}

void add_findings(Draft& draft, const Manifest& manifest) {
  constexpr int kMostNotices = 6;
  int shown = 0;
  for (const Finding& finding : draft.catalog.findings) {
    const bool worth = finding.severity() == Severity::error || finding.severity() == Severity::warning ||
                       finding.issue == Issue::in_export;
    if (!worth || finding.record == nullptr || !is_in_chain(manifest, finding.record)) continue;
    // What another input says of a pinned record is that input's fault, and is listed on the page of checks.
    const bool found = finding.issue == Issue::in_export;
    if (!found && finding.origin.file != nullptr && !finding.record->heeds(finding.origin)) continue;
    if (++shown > kMostNotices) break;
    Text text = {plain(cat(sentence_of(finding), " ")), dim(place_of(finding.origin))};
    Text values = expected_and_actual(finding, 16);
    if (!values.empty()) text.push_back(dim(" · "));
    std::ranges::move(values, std::back_inserter(text));
    draft.notice(found ? Tone::good : tone_of(finding.severity()),
                 found ? "In the export" : rule_of(finding.issue).code, std::move(text));
  }
}

}  // namespace kiview::page
