#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/evidence/extractor.hpp"
#include "core/judge/shares.hpp"
#include "core/output/commands.hpp"
#include "core/output/download.hpp"
#include "core/output/illustrative.hpp"
#include "core/output/page_json.hpp"
#include "core/output/report.hpp"
#include "core/page/spans.hpp"
#include "wasm/call.hpp"
#include "wasm/file_calls.hpp"
#include "wasm/view_calls.hpp"

namespace kiview::wasm {
namespace {

using Json = nlohmann::json;

struct Opened {
  Opened() = default;
  explicit Opened(judge::Judgement judgement) : catalog(std::move(judgement)) {}

  Catalog catalog;
  search::Index index{catalog};
};

/// It has its extractor until that is finished, and its evidence from then on.
struct Extraction {
  std::string route;
  std::string file_name;
  std::unique_ptr<evidence::Extractor> extractor;
  evidence::Evidence evidence;
};

Handles<Sliced<Result<judge::Judgement>>> judgings("this judging is over");
Handles<std::unique_ptr<Opened>> catalogs("this catalog is not open");
Handles<Extraction> extractions("this extraction is over");

Reply download_reply(output::Download download, int exit_code) {
  return reply_of({{"fileName", download.file_name}, {"mediaType", download.media_type}, {"exitCode", exit_code}},
                  std::move(download.text));
}

Result<std::vector<Digest>> pins_in(const Request& request) {
  std::vector<std::string_view> typed;
  for (const json::Value pin : request["pins"].items()) typed.push_back(pin.text());
  return judge::parse_pins(typed);
}

Result<Reply> read_pins(const Request& request) {
  return pins_in(request).transform([](const std::vector<Digest>& pins) {
    Json texts = Json::array();
    for (const Digest& pin : pins) texts.push_back(pin.text());
    return reply_of({{"pins", texts}});
  });
}

Result<Reply> begin_judging(const Request& request) {
  std::vector<GivenFile> files;
  for (const json::Value given : request["files"].items()) {
    const auto file = file_of(Request{given}.integer("file"));
    if (!file) return std::unexpected(file.error());
    files.push_back({.read = *file,
                     .name = std::string(given["name"].text()),
                     .in_folder = given["inFolder"].is_true(),
                     .requested = std::string(given["requested"].text()),
                     .unpacked = given["unpacked"].is_true(),
                     .input = given["input"].number().transform([](double input) { return static_cast<int>(input); })});
  }
  return pins_in(request).transform([&](std::vector<Digest> pins) {
    const Instant now = request["now"].number().value_or(0);
    return reply_of({{"judging", judgings.add(judge::judge(std::move(files), std::move(pins), now))}});
  });
}

Result<Reply> step(const Request& request) {
  const int handle = request.integer("judging");
  return judgings[handle].and_then([&](Sliced<Result<judge::Judgement>>* judging) -> Result<Reply> {
    auto result = judging->step();
    if (!result) return Reply();
    judgings.free(handle);
    return std::move(*result).transform([](judge::Judgement judgement) {
      const bool need_text = judge::needs_text(judgement);
      return reply_of(
          {{"needText", need_text}, {"catalog", catalogs.add(std::make_unique<Opened>(std::move(judgement)))}});
    });
  });
}

Result<Reply> free_handle(const Request& request) {
  const int handle = request.integer("handle");
  free_file(handle);
  judgings.free(handle);
  catalogs.free(handle);
  extractions.free(handle);
  return Reply();
}

/// A call on a catalog. 0 is the empty one.
template <Result<Reply> (*run)(Opened&, const Request&)>
Result<Reply> asking(const Request& request) {
  static Opened empty;
  const int handle = request.integer("catalog");
  if (handle == 0) return run(empty, request);
  return catalogs[handle].and_then([&](const std::unique_ptr<Opened>* opened) { return run(**opened, request); });
}

Result<Reply> prepare(Opened& opened, const Request& /*request*/) {
  return reply_of({{"done", opened.index.prepare()}});
}

Result<Reply> report(Opened& opened, const Request& /*request*/) {
  return reply_of(output::report_json(opened.catalog));
}

Result<Reply> inspect(Opened& opened, const Request& /*request*/) {
  const judge::Judgement& judgement = opened.catalog.judgement();
  Json files = Json::array();
  for (const FileId id : judgement.records.files.ids()) {
    const GivenFile& file = judgement.records.files[id];
    files.push_back({{"digest", file.digest().text()},
                     {"verdict", name_of(judgement.file_verdicts[id])},
                     {"pinned", opened.catalog.file(id).pinned},
                     {"endsEarly", judge::ends_early(file)},
                     {"runs", file.read->runs},
                     {"pins", Json::array()}});
  }
  for (const Account& account : opened.catalog.accounts()) {
    const Run* const run = as_run(opened.catalog.manifest(account.manifest));
    if (run != nullptr && opened.catalog.file(account.file).read->runs == 1)
      files[account.file.value]["route"] = page::route_of(*run).text();
  }
  for (std::size_t pin = 0; pin < judgement.pins.size(); ++pin) {
    for (const FileId id : judge::files_under(judgement.records, judgement.pins[pin]))
      files[id.value]["pins"].push_back(pin);
  }
  return reply_of({{"files", files}});
}

Result<Reply> errors(Opened& opened, const Request& /*request*/) {
  Json reply;
  reply["lines"] = output::error_lines(opened.catalog);
  return reply_of(reply);
}

Result<Reply> print(Opened& opened, const Request& request) {
  const output::Command command{request["command"].text(), request["json"].is_true(), request["allowPartial"].is_true(),
                                request["canonical"].is_true(), request["query"].text()};
  return output::print(opened.catalog, opened.index, command).transform([](output::Printed printed) {
    return reply_of({{"exitCode", printed.exit_code}}, std::move(printed.text));
  });
}

Result<Reply> export_page(Opened& opened, const Request& request) {
  const output::Order order{page::Route::parse(request["route"].text()), request["format"].text(),
                            request["block"].text(), request["site"].text()};
  return output::download(opened.catalog, opened.index, order).transform([&](output::Download download) {
    return download_reply(std::move(download), output::exit_code(opened.catalog.verdict(), true));
  });
}

/// The enumerator whose name is `given`, of `names` in their order. The first, if it is none of them.
template <class Enum>
Enum one_of(json::Value given, std::initializer_list<std::string_view> names) {
  const auto* const found = std::ranges::find(names, given.text());
  return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
}

page::Item item_in(json::Value given) {
  const auto count = [&](std::string_view key) { return static_cast<std::size_t>(given[key].number().value_or(0)); };
  return {.id = std::string(given["id"].text()),
          .kind = one_of<page::Item::Kind>(
              given["kind"], {"file", "address", "sample", "tour", "page", "published", "run", "code", "pin"}),
          .label = std::string(given["label"].text()),
          .first_file = count("firstFile"),
          .files = count("files"),
          .failure = std::string(given["failure"].text()),
          .note = std::string(given["note"].text()),
          .storage = one_of<page::Item::Storage>(given["storage"], {"unneeded", "stored", "unstored"})};
}

Result<Reply> build_page(Opened& opened, const Request& request) {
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
  for (const json::Value item : given["items"].items()) setting.items.push_back(item_in(item));
  page::Page page =
      page::build(opened.catalog, opened.index, page::Route::parse(request["route"].text()), setting).page;
  Reply reply{output::to_json(page)};
  keep_view(request.integer("view"), std::move(page));
  return reply;
}

Result<Reply> drop_page(const Request& request) {
  drop_view(request.integer("view"));
  return Reply();
}

Result<Reply> begin_extraction(Opened& opened, const Request& request) {
  const judge::Judgement& judgement = opened.catalog.judgement();
  const page::Built built = page::build(opened.catalog, opened.index, page::Route::parse(request["route"].text()), {});
  if (!built.page.exists) return output::refuse_page(built.page);
  const auto subjects = std::ranges::to<std::vector>(built.subjects | std::views::transform(&Manifest::id));
  return judge::select_evidence(judgement, subjects).transform([&](judge::Selection selection) {
    auto extractor = std::make_unique<evidence::Extractor>(judgement, std::move(selection), room_left());
    return reply_of({{"extraction", extractions.add({built.page.route, output::file_stem(built.page) + ".jsonl",
                                                     std::move(extractor)})}});
  });
}

/// A call on an extraction that is not finished.
template <Result<Reply> (*run)(Extraction&, const Request&)>
Result<Reply> extracting(const Request& request) {
  return extractions[request.integer("extraction")].and_then([&](Extraction* extraction) {
    return extraction->extractor ? run(*extraction, request) : refuse("it is finished");
  });
}

Result<Reply> push_again(Extraction& extraction, const Request& request) {
  return extraction.extractor->take(request.body).transform([] { return Reply(); });
}

Result<Reply> end_again(Extraction& extraction, const Request& /*request*/) {
  return extraction.extractor->end_file().transform([] { return Reply(); });
}

Result<Reply> finish_extraction(Extraction& extraction, const Request& /*request*/) {
  return std::exchange(extraction.extractor, nullptr)->finish().transform([&](evidence::Evidence evidence) {
    extraction.evidence = std::move(evidence);
    return reply_of({{"route", extraction.route},
                     {"fileName", extraction.file_name},
                     {"digest", extraction.evidence.digest.text()}});
  });
}

Result<Reply> evidence_lines(const Request& request) {
  return extractions[request.integer("extraction")].transform([&](const Extraction* extraction) {
    const std::vector<std::string>& lines = extraction->evidence.lines;
    std::string text;
    auto next = static_cast<std::size_t>(request.integer("from"));
    while (next < lines.size() && text.size() < kMiB) text += lines[next++];
    return reply_of({{"next", next < lines.size() ? Json(next) : Json()}}, std::move(text));
  });
}

Result<Reply> route(const Request& request) {
  const std::string_view text = request["text"].text();
  const bool is_file = request["site"] && page::is_file_address(text, request["site"].text());
  const auto found = is_file ? std::nullopt : page::route_in(text);
  Json reply;
  reply["route"] = found ? Json(found->text()) : Json();
  reply["run"] = nullptr;
  if (!found || (found->section != "runs" && found->section != "serving-runs")) return reply_of(reply);
  const auto digest = Digest::parse_typed(found->subject);
  if (!digest && !page::is_id(found->subject)) return reply_of(reply);
  reply["run"]["reference"] = digest ? digest->text() : found->subject;
  reply["run"]["serving"] = text.contains('/') ? Json(found->section == "serving-runs") : Json();
  return reply_of(reply);
}

Result<Reply> generate(const Request& request) {
  const auto seed = static_cast<std::uint32_t>(request.integer("seed"));
  return Reply{.body = output::illustrative_catalog(seed, std::max(request.integer("runs"), 0))};
}

constexpr auto kCalls = std::to_array<Call>({
    {"readPins", read_pins},
    {"judge", begin_judging},
    {"step", step},
    {"free", free_handle},
    {"prepare", asking<prepare>},
    {"report", asking<report>},
    {"inspect", asking<inspect>},
    {"print", asking<print>},
    {"errors", asking<errors>},
    {"export", asking<export_page>},
    {"page", asking<build_page>},
    {"dropView", drop_page},
    {"extract", asking<begin_extraction>},
    {"pushAgain", extracting<push_again>},
    {"endAgain", extracting<end_again>},
    {"finishExtraction", extracting<finish_extraction>},
    {"evidenceLines", evidence_lines},
    {"route", route},
    {"generate", generate},
});

}  // namespace

std::span<const Call> catalog_calls() { return kCalls; }

}  // namespace kiview::wasm
