#include "wasm/view_calls.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace kiview::wasm {
namespace {
std::map<int, page::Page> views;
}  // namespace

std::optional<nlohmann::json> view_call(std::string_view, json::Value) { return std::nullopt; }
void keep_view(int view, page::Page page) { views[view] = std::move(page); }
void drop_view(int view) { views.erase(view); }

}  // namespace kiview::wasm
