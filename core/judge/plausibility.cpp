#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/judge/warnings.hpp"

namespace kiview::judge {
namespace {

std::string implausibility_of(const read::RunFacts& run) {
  const auto primary = run.primary();
  if (!primary) return "";
  if (primary->value <= 0 && nanoseconds_in(primary->unit))
    return cat("a time of ", exact(primary->value), " ", primary->unit, " cannot be measured");
  const auto least = run.statistic("min");
  const auto most = run.statistic("max");
  for (const std::string_view central : {"mean", "median"}) {
    const auto figure = run.statistic(central);
    if (figure && ((least && figure < least) || (most && figure > most)))
      return cat("the ", central, " lies outside the run's own minimum and maximum");
  }
  return "";
}

}  // namespace

Findings check_plausibility(const Registry& records, const Links& links) {
  Findings findings;
  for (const ManifestId run : records.runs()) {
    const AccountId account = records.best_accounts[run];
    if (std::string why = implausibility_of(records.facts(run)); !why.empty())
      findings.add(Issue::implausible, records, account, {std::move(why)});
    const auto operation_of = [&](Kind kind) {
      const ManifestId part = link_of(records, links, run, kind).target;
      return part ? records.manifests[part].link_digest(0) : nullptr;
    };
    const Digest* const measured = operation_of(Kind::workload);
    const Digest* const implemented = operation_of(Kind::implementation);
    if (measured != nullptr && implemented != nullptr && *measured != *implemented) {
      findings.add(
          Issue::operation_mismatch, records, account,
          {"the implementation names another operation than the workload does", measured->text(), implemented->text()});
    }
  }
  return findings;
}

}  // namespace kiview::judge
