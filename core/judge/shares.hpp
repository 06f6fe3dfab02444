// Each file's share in a judgement, for a reader who has several open and asks which is at fault.
#pragma once

#include <span>
#include <vector>

#include "core/judge/trust.hpp"

namespace kiview::judge {

/// A file fails for an error in what it says itself. It is partial for a gap in any record that it holds, or where
/// another file breaks the chain of one. A pin that matches nothing is no file's fault.
ById<FileId, Verdict> verdicts_of_files(const Records& records, const Findings& findings, const Trusts& trusts,
                                        std::span<const Digest> pins);

/// The files that have a digest, or hold the manifest that has it. With none, it fails as a pin.
std::vector<FileId> files_under(const Records& records, const Digest& pin);

bool ends_early(const GivenFile& file);

}  // namespace kiview::judge
