// What surrounds every page: the top bar, the buttons that take it away, and the credits.
#pragma once

#include "core/page/draft.hpp"

namespace kiview::page {

void add_frame(Draft& draft);

}  // namespace kiview::page
