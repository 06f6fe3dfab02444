// /manifests/{digest}: any manifest, as the bytes that were hashed.
#include "core/analysis/names.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/json/canonical.hpp"
#include "core/page/pages/pages.hpp"
#include "core/page/parts/facts.hpp"
#include "core/page/parts/run_table.hpp"
#include "core/page/parts/trust.hpp"

namespace kiview::page {

void manifest_page(Draft& draft) {
  const Manifest* manifest = nullptr;
  for (std::size_t kind = 0; kind < kKinds && manifest == nullptr; ++kind) {
    const auto matches = analysis::find_all(draft.catalog, static_cast<Kind>(kind), draft.route.subject);
    if (matches.size() == 1) manifest = matches[0];
  }
  if (manifest == nullptr) {
    draft.not_found(cat("No one loaded manifest goes by “", clipped(draft.route.subject, 80), "”."));
    return;
  }
  const std::string whole_digest = manifest->digest().text();
  const Standing standing = manifest->standing();
  const Span state = manifest->has_error() ? marked("checks failed", Tone::bad)
                     : standing == Standing::asserted
                         ? marked("no claim to compare with", Tone::warning)
                         : marked(standing == Standing::pinned ? "pinned" : "digest matches", Tone::good);
  draft.subjects.push_back(manifest);
  draft.title(analysis::name_of(manifest), dotted({dim(manifest->open()["kind"].text()), digest_span(whole_digest, 16),
                                                   state, dim(draft.catalog.text_of(manifest->account().place()))}));
  add_findings(draft, *manifest);
  draft.heading("What was hashed", {action("Save the exact bytes", act::Save{Format::canonical, whole_digest})});
  draft.add(Code{json::indented(clipped(manifest->canonical(), kLongestShown))});
  if (manifest->runs().empty()) return;
  using enum RunColumn;
  draft.heading("Runs that name it", {dim(grouped(manifest->runs().size()))});
  draft.add(table_blocks(draft, collecting_table(draft, "runs", manifest->runs(),
                                                 {entrant, operation, gpu, value, rank, observed, chain})));
}

}  // namespace kiview::page
