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
void search_page(Draft& draft);
void records_page(Draft& draft);
void versus_page(Draft& draft);
void gpus_page(Draft& draft);
void gpu_page(Draft& draft);
void implementation_page(Draft& draft);
void projects_page(Draft& draft);
void project_page(Draft& draft);
void models_page(Draft& draft);
void model_page(Draft& draft);
void serving_page(Draft& draft);

/// Where a search goes straight to: the record with that id, digest or prefix, or the page behind a pasted link.
std::optional<Route> direct_route(const Catalog& catalog, std::string_view query);

}  // namespace kiview::page
