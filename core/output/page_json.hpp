// A page model as JSON, for `element.page` and `kiview show --format json`. web/page.ts has its types.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/page/model.hpp"

namespace kiview::output {

/// Spans, cells and points, of which there are many, leave out what is empty. Elsewhere an unknown value is null.
nlohmann::json to_json(const page::Page& page);

}  // namespace kiview::output
