// Every page. Each is one file in this folder, and one row of the table in build.cpp.
#pragma once

#include "core/page/draft.hpp"

namespace kiview::page {

void home_page(Draft& draft);
void open_page(Draft& draft);
void operations_page(Draft& draft);
void operation_page(Draft& draft);
void runs_page(Draft& draft);
void run_page(Draft& draft);
void serving_run_page(Draft& draft);
void compare_page(Draft& draft);
void verify_page(Draft& draft);
void manifest_page(Draft& draft);
void changes_page(Draft& draft);

}  // namespace kiview::page
