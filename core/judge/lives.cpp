#include "core/judge/lives.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace kiview::judge {
namespace {

Life life_of(const Registry& records, ManifestId run, SourceId source, const Trust& trust) {
  const Account& shown = records.shown(run);
  Life life{shown.lifecycle()};
  life.illustrative = records.facts(run).says_illustrative() || (source && records.sources[source].illustrative);
  life.listed_architecture = shown.text(shown->listed_architecture);
  for (const AccountId id : records.accounts_of[run]) {
    const Account& account = records.accounts[id];
    if (!records.has_say(account)) continue;
    const Lifecycle& told = account.lifecycle();
    life.published |= told.published;
    life.retracted |= told.retracted;
    life.superseded |= told.superseded;
    if (account.form() == shown.form()) life.evidence_level = std::max(life.evidence_level, told.evidence_level);
    life.exported |= account.form() == Form::row && (account.claim() == Claim::full || trust.pinned);
    const SourceId named = records.find_source(account.owner_id(), account.file);
    life.illustrative |= account->illustrative || (named && records.sources[named].illustrative);
    life.retraction = std::max(life.retraction, account.text(account->retraction));
    life.listed_architecture = either(life.listed_architecture, account.text(account->listed_architecture));
  }
  return life;
}

}  // namespace

With<Lives> merge_lives(const Registry& records, const Owners& owners, const Trusts& trusts) {
  Lives lives(records.run_count());
  for (const ManifestId run : records.runs()) lives[run] = life_of(records, run, owners.sources[run], trusts[run]);

  Findings findings;
  for (const Account& account : records.accounts) {
    if (account.supersedes_id().empty() || !records.has_say(account)) continue;
    const ManifestId run = account.manifest;
    const ManifestId older = records.find_manifest(records.kind(run), account.supersedes_id(), account.file);
    if (!older && account.form() == Form::row)
      findings.add_missing(records, "superseded run", account.supersedes_id(), account.place(), run);
    if (!older || older == run || !account.lifecycle().published || trusts[run].chain_has_error ||
        !records.authority.has_say(account.file, older)) {
      continue;
    }
    lives[older].superseded = true;
    lives[older].successor = std::min(lives[older].successor, run);
    lives[run].predecessor = std::min(lives[run].predecessor, older);
  }
  return {std::move(lives), std::move(findings)};
}

}  // namespace kiview::judge
