#include "wasm/calls.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.hpp"
#include "core/load/extractor.hpp"
#include "core/output/commands.hpp"
#include "core/output/download.hpp"
#include "core/output/illustrative.hpp"
#include "core/output/page_json.hpp"
#include "core/output/report.hpp"
#include "wasm/view_calls.hpp"

namespace kiview::wasm {
namespace {

using Json = nlohmann::json;
using Reply = Result<std::string>;

std::string text_of(const Json& reply) { return output::dump(reply, false); }

struct Opened {
  explicit Opened(std::unique_ptr<Catalog> loaded) : catalog(std::move(loaded)) {}

  std::unique_ptr<Catalog> catalog;
  search::Index index{*catalog};
  std::size_t letters_rehearsed = 0;
};

/// What a handle stands for: a load, then its catalog; or an extraction, which shares the catalog that it reads.
struct Slot {
  std::unique_ptr<load::Loader> loader;
  std::shared_ptr<Opened> opened;
  std::unique_ptr<load::Extractor> extractor;
  page::Page extracted;

  [[nodiscard]] load::Feed* feed() const { return loader ? static_cast<load::Feed*>(loader.get()) : extractor.get(); }
};

std::map<int, Slot>& slots() {
  static std::map<int, Slot> table;
  if (table.empty()) table[0].opened = std::make_shared<Opened>(std::make_unique<Catalog>());
  return table;
}

int integer(json::Value value) { return static_cast<int>(value.number().value_or(-1)); }

std::string open_slot(Slot slot) {
  static int last = 0;
  slots().emplace(++last, std::move(slot));
  Json reply;
  reply["load"] = last;
  return text_of(reply);
}

Reply done(const Status& status) {
  return status.transform([] { return std::string("{}"); });
}

Json output_json(std::string text, int exit_code) {
  Json reply;
  reply["text"] = std::move(text);
  reply["exitCode"] = exit_code;
  return reply;
}

Json download_json(output::Download download, int exit_code) {
  Json reply = output_json(std::move(download.text), exit_code);
  reply["fileName"] = download.file_name;
  reply["mediaType"] = download.media_type;
  return reply;
}

Reply begin(Slot& /*none*/, json::Value request) {
  std::vector<std::string_view> typed;
  for (const json::Value pin : request["pins"].items()) typed.push_back(pin.text());
  return load::parse_pins(typed).transform([&](std::vector<Digest> pins) {
    return open_slot({.loader = std::make_unique<load::Loader>(std::move(pins), request["now"].number().value_or(0))});
  });
}

Reply begin_extract(Slot& slot, json::Value request) {
  const Catalog& catalog = *slot.opened->catalog;
  page::Built built = page::build(catalog, slot.opened->index, page::Route::parse(request["route"].text()), {});
  if (!built.page.found) return output::refuse_page(built.page);
  return open_slot({.opened = slot.opened,
                    .extractor = std::make_unique<load::Extractor>(catalog, built.subjects),
                    .extracted = {built.page.route, built.page.title}});
}

Reply file(Slot& slot, json::Value request) {
  slot.feed()->begin_file({std::string(request["name"].text()), request["found"].is_true(),
                           std::string(request["asked"].text()),
                           static_cast<int>(request["input"].number().value_or(0)), request["unpacked"].is_true()});
  return done({});
}

Reply step(Slot& slot, json::Value /*request*/) {
  Json reply;
  if (slot.extractor) {
    Result<std::string> lines = slot.extractor->finish();
    if (!lines) return std::unexpected(lines.error());
    const std::string digest = sha256(*lines).text();
    Json& evidence = reply["evidence"] =
        download_json({std::move(*lines), output::file_stem(slot.extracted) + ".jsonl", "application/x-ndjson"}, 0);
    evidence["route"] = slot.extracted.route;
    evidence["digest"] = digest;
    reply["done"] = true;
    return text_of(reply);
  }
  const Result<bool> finished = slot.loader->step();
  if (!finished) return std::unexpected(finished.error());
  if (*finished) slot.opened = std::make_shared<Opened>(std::exchange(slot.loader, nullptr)->release());
  reply["done"] = *finished;
  return text_of(reply);
}

Reply export_page(Slot& slot, json::Value request) {
  const output::Order order{page::Route::parse(request["route"].text()), request["format"].text(),
                            request["block"].text(), request["site"].text()};
  return output::download(*slot.opened->catalog, slot.opened->index, order).transform([&](output::Download download) {
    return text_of(download_json(std::move(download), output::exit_code(slot.opened->catalog->verdict(), true)));
  });
}

Reply print(Slot& slot, json::Value request) {
  return output::print(*slot.opened->catalog, slot.opened->index,
                       {request["command"].text(), request["json"].is_true(), request["allowPartial"].is_true(),
                        request["canonical"].is_true(), request["query"].text()})
      .transform(
          [](output::Printed printed) { return text_of(output_json(std::move(printed.text), printed.exit_code)); });
}

Reply errors(Slot& slot, json::Value /*request*/) {
  Json reply;
  reply["lines"] = output::error_lines(*slot.opened->catalog);
  return text_of(reply);
}

Reply build_page(Slot& slot, json::Value request) {
  using Host = page::Setting::Host;
  const json::Value given = request["setting"];
  const std::string_view host = given["host"].text();
  page::Setting setting{.host = host == "app"      ? Host::app
                                : host == "widget" ? Host::widget
                                                   : Host::document,
                        .expanded = given["expanded"].is_true(),
                        .online = !given["online"].is_false(),
                        .stored = given["stored"].is_true()};
  setting.site = either(given["site"].text(), setting.site);
  for (const json::Value digest : given["collected"].items()) setting.collected.emplace_back(digest.text());
  page::Page page =
      page::build(*slot.opened->catalog, slot.opened->index, page::Route::parse(request["route"].text()), setting).page;
  std::string reply = output::to_json(page);
  keep_view(integer(request["view"]), std::move(page));
  return reply;
}

/// An engine compiles wasm on first use, and optimises it only after many. So once the index is built, a query is typed
/// and thrown away, and the reader's first keystrokes are as quick as their later ones.
Reply prepare(Slot& slot, json::Value /*request*/) {
  constexpr std::string_view kQuery = "gemm fp8";
  Opened& opened = *slot.opened;
  if (opened.index.prepare() && opened.letters_rehearsed < kQuery.size()) {
    const page::Route typed = page::Route{"search"}.with("q", kQuery.substr(0, ++opened.letters_rehearsed));
    output::to_json(page::build(*opened.catalog, opened.index, typed, {.host = page::Setting::Host::app}).page);
  }
  return cat(R"({"done":)", opened.letters_rehearsed == kQuery.size() ? "true" : "false", "}");
}

Reply route(Slot& /*none*/, json::Value request) {
  const std::string_view text = request["text"].text();
  const bool is_file = request["site"] && page::is_file_address(text, request["site"].text());
  const auto found = is_file ? std::nullopt : page::route_in(text);
  Json reply;
  reply["route"] = found ? Json(found->text()) : Json();
  reply["run"] = nullptr;
  if (!found || (found->section != "runs" && found->section != "serving-runs")) return text_of(reply);
  const auto digest = Digest::parse_typed(found->subject);
  if (!digest && !page::is_id(found->subject)) return text_of(reply);
  reply["run"]["reference"] = digest ? digest->text() : found->subject;
  reply["run"]["serving"] = text.contains('/') ? Json(found->section == "serving-runs") : Json();
  return text_of(reply);
}

Reply generate(Slot& /*none*/, json::Value request) {
  const auto seed = static_cast<std::uint32_t>(integer(request["seed"]));
  return text_of(download_json({output::illustrative_catalog(seed, std::max(integer(request["runs"]), 0)),
                                "illustrative.jsonl", "application/x-ndjson"},
                               0));
}

enum class Needs : std::uint8_t { nothing, load, catalog };

struct Call {
  std::string_view name;
  Needs needs;
  Reply (*run)(Slot&, json::Value);
};

constexpr auto kCalls = std::to_array<Call>({
    {"begin", Needs::nothing, begin},
    {"beginExtract", Needs::catalog, begin_extract},
    {"file", Needs::load, file},
    {"endFile", Needs::load, [](Slot& slot, json::Value) { return done(slot.feed()->end_file()); }},
    {"step", Needs::load, step},
    {"free", Needs::nothing,
     [](Slot&, json::Value request) {
       if (const int handle = integer(request["handle"]); handle != 0) slots().erase(handle);
       return done({});
     }},
    {"prepare", Needs::catalog, prepare},
    {"report", Needs::catalog,
     [](Slot& slot, json::Value) -> Reply { return text_of(output::report_json(*slot.opened->catalog)); }},
    {"print", Needs::catalog, print},
    {"errors", Needs::catalog, errors},
    {"export", Needs::catalog, export_page},
    {"page", Needs::catalog, build_page},
    {"dropView", Needs::nothing,
     [](Slot&, json::Value request) {
       drop_view(integer(request["view"]));
       return done({});
     }},
    {"route", Needs::nothing, route},
    {"generate", Needs::nothing, generate},
});

Result<Slot*> find_slot(Needs needs, int handle) {
  const auto found = slots().find(needs == Needs::nothing ? 0 : handle);
  if (found == slots().end() || (needs == Needs::load ? found->second.feed() == nullptr : !found->second.opened)) {
    return refuse(needs == Needs::load ? "this load is over" : "this catalog is not open");
  }
  return &found->second;
}

Reply dispatch(json::Value request) {
  const std::string_view name = request["call"].text();
  const auto known = std::ranges::find(kCalls, name, &Call::name);
  if (known == kCalls.end()) {
    if (std::optional<Json> reply = view_call(name, request)) return text_of(*reply);
    return refuse(cat("there is no call named “", name, "”"));
  }
  return find_slot(known->needs, integer(request[known->needs == Needs::load ? "load" : "catalog"]))
      .and_then([&](Slot* slot) { return known->run(*slot, request); });
}

std::string written(Reply reply) {
  if (reply) return std::move(*reply);
  const Refusal& refusal = reply.error();
  Json out;
  Json& fields = out["refusal"];
  fields["message"] = printable(
      join({join({refusal.file, refusal.line != 0 ? std::to_string(refusal.line) : ""}, ":"), refusal.cause}, ": "));
  fields["file"] = refusal.file.empty() ? Json() : Json(refusal.file);
  fields["line"] = refusal.line != 0 ? Json(refusal.line) : Json();
  return text_of(out);
}

}  // namespace

std::string call(std::string_view request) {
  const auto document = json::read(request);
  return written(document ? dispatch(document->root())
                          : refuse(cat("the request cannot be read: ", document.error().cause)));
}

std::string push(int load, std::string_view chunk) {
  return written(find_slot(Needs::load, load).and_then([&](Slot* slot) { return done(slot->feed()->take(chunk)); }));
}

}  // namespace kiview::wasm
