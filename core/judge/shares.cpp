#include "core/judge/shares.hpp"

#include <algorithm>

namespace kiview::judge {

ById<FileId, Verdict> verdicts_of_files(const Records& records, const Findings& findings, const Trusts& trusts,
                                        std::span<const Digest> pins) {
  ById<FileId, Verdict> verdicts(records.files.size());
  const auto lower_to = [&](Verdict verdict, FileId file) { verdicts[file] = std::max(verdicts[file], verdict); };
  const auto doubt = [&](ManifestId manifest) {
    for (const AccountId id : records.accounts_of[manifest]) lower_to(Verdict::partial, records.accounts[id].file);
  };
  for (const Finding& finding : findings.all()) {
    const Verdict verdict = verdict_of({&finding, 1});
    const bool of_pin =
        finding.issue == Issue::pin_mismatch && std::ranges::contains(pins, finding.subject, &Digest::text);
    if (verdict == Verdict::verified || of_pin) continue;
    if (finding.record && verdict == Verdict::partial) doubt(finding.record);
    if (finding.place.file) {
      lower_to(verdict, finding.place.file);
    } else {
      for (const FileId file : verdicts.ids()) lower_to(Verdict::partial, file);
    }
  }
  for (const AccountId id : findings.charged) lower_to(Verdict::failed, records.accounts[id].file);
  for (const ManifestId id : trusts.ids()) {
    if (trusts[id].chain_has_error) doubt(id);
  }
  return verdicts;
}

std::vector<FileId> files_under(const Records& records, const Digest& pin) {
  std::vector<FileId> files;
  for (const FileId file : records.files.ids()) {
    if (std::ranges::contains(records.files[file].summary().layers, pin)) files.push_back(file);
  }
  if (const ManifestId manifest = lookup(records.by_digest, pin)) {
    for (const AccountId id : records.accounts_of[manifest]) files.push_back(records.accounts[id].file);
  }
  return files;
}

bool ends_early(const GivenFile& file) { return std::ranges::any_of(file.summary().flaws, &input::Flaw::truncated); }

}  // namespace kiview::judge
