#include "core/page/parts/open_list.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/analysis/changes.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/judge/shares.hpp"

namespace kiview::page {
namespace {

/// In the order of `Item::Kind`.
constexpr auto kOrigins = std::to_array<std::string_view>(
    {"from this computer", "from an address", "comes with kiview", "generated, illustrative", "saved in this page",
     "from the site", "from the site, with its leading peers", "from the site", ""});

bool is_input(const Item& item) { return item.kind != Item::Kind::pin; }

std::string name_of(const Item& item) { return clipped(item.label, 100); }

std::span<const File> files_of(const Draft& draft, const Item& item) {
  const auto all = draft.catalog.files();
  return item.first_file + item.files <= all.size() ? all.subspan(item.first_file, item.files) : all.first(0);
}

bool holds(const Item& item, FileId file) {
  return file.value >= item.first_file && file.value < item.first_file + item.files;
}

Verdict verdict_of_item(const Draft& draft, const Item& item) {
  const auto& verdicts = draft.catalog.judgement().file_verdicts;
  Verdict worst = Verdict::verified;
  for (const FileId file : verdicts.ids()) {
    if (holds(item, file)) worst = std::max(worst, verdicts[file]);
  }
  return worst;
}

Span removal(std::string_view label, const Item& item) { return action(label, act::Remove{item.id}); }

/// What an item's files hold between them.
struct Contents {
  bool any_manifest = false;
  HashSet<const Run*> runs;
  std::optional<Instant> published;
};

Contents contents_of(const Draft& draft, const Item& item) {
  Contents contents;
  for (const Account& account : draft.catalog.accounts()) {
    if (!holds(item, account.file)) continue;
    contents.any_manifest = true;
    if (const Run* const run = as_run(draft.catalog.manifest(account.manifest))) contents.runs.insert(run);
    contents.published = std::max(contents.published, analysis::publication_of(account));
  }
  return contents;
}

Span state_of_item(const Draft& draft, const Item& item, const Contents& contents) {
  const auto files = files_of(draft, item);
  if (std::ranges::any_of(files, judge::ends_early)) return toned("Ends early", Tone::bad);
  const bool outside = !contents.runs.empty() && std::ranges::all_of(contents.runs, &Run::outside_pin);
  switch (verdict_of_item(draft, item)) {
    case Verdict::failed: return toned("Checks failed", Tone::bad);
    case Verdict::partial: return toned(outside ? "Outside the pin" : "Partly checked", Tone::warning);
    case Verdict::verified: break;
  }
  if (!contents.any_manifest) return dim("No digests of its own");
  return toned(std::ranges::any_of(files, &File::pinned) ? "Pinned, and digests match" : "Digests match", Tone::good);
}

Span storage_of(const Item& item) {
  switch (item.storage) {
    case Item::Storage::stored: return dim("stored in this browser");
    case Item::Storage::unstored: return toned("not stored", Tone::warning);
    case Item::Storage::unneeded: break;
  }
  return {};
}

Notice input_card(const Draft& draft, const Item& item) {
  if (!item.failure.empty()) {
    return {marked(cat("Not opened: ", name_of(item)), Tone::warning),
            dotted({plain(item.failure), action("Try again", act::Renew{item.id}), removal("Remove", item)})};
  }
  const auto files = files_of(draft, item);
  const Contents contents = contents_of(draft, item);
  Span state = state_of_item(draft, item, contents);
  if (state.tone == Tone::bad || state.tone == Tone::warning) state.link = Route{"verify"};
  const auto serving = static_cast<std::size_t>(std::ranges::count(contents.runs, Kind::serving_run, &Run::kind));
  const std::size_t kernel = contents.runs.size() - serving;
  const std::string runs =
      join({kernel > 0 ? counted(kernel, "run") : "", serving > 0 ? counted(serving, "serving run") : ""}, " and ");
  const bool published = item.kind == Item::Kind::published;
  const bool only_run = contents.runs.size() == 1;

  Text text = dotted({state, only_run ? link(runs, route_of(**contents.runs.begin())) : plain(either(runs, "no runs")),
                      plain(contents.published ? cat("published up to ", date_text(*contents.published)) : ""),
                      dim(files.size() == 1 ? std::string(files[0].role)
                          : published       ? ""
                                            : counted(files.size(), "file")),
                      dim(kOrigins[std::to_underlying(item.kind)]), storage_of(item), toned(item.note, Tone::warning),
                      published && draft.can_fetch() ? action("Check for a newer one", act::Renew{item.id}) : Span(),
                      published && item.storage == Item::Storage::stored ? action("Remove", act::forget_published)
                                                                         : removal("Remove", item)});
  return {marked(name_of(item), state.tone), std::move(text)};
}

/// Null for a pin that the page's author gave.
const Item* item_of_pin(const Draft& draft, const Digest& pin) {
  const auto& items = draft.setting.items;
  const auto found = std::ranges::find_if(
      items, [&](const Item& item) { return !is_input(item) && Digest::parse_pin(item.label) == pin; });
  return found == items.end() ? nullptr : &*found;
}

std::string names_of(const std::vector<std::string>& names) {
  constexpr std::size_t kListed = 3;
  if (names.size() <= kListed) return join(names, ", ");
  return cat(names[0], " and ", counted(names.size() - 1, "other"));
}

/// A pin was given for the items that come before it in the list.
std::string given_for(const Draft& draft, const Item* pin) {
  std::vector<std::string> names;
  for (const Item& item : draft.setting.items) {
    if (pin == nullptr || &item == pin) break;
    if (is_input(item)) names.push_back(name_of(item));
  }
  return names.empty() ? "" : cat(" It was given for ", names_of(names), ".");
}

Notice pin_card(const Draft& draft, const Digest& pin) {
  const Catalog& catalog = draft.catalog;
  const Item* const item = item_of_pin(draft, pin);
  const std::vector<FileId> files = judge::files_under(catalog.judgement().records, pin);
  const Manifest* const manifest = catalog.find(pin);
  const std::string reach =
      files.empty()         ? cat("Nothing loaded has this digest, so the checks fail.", given_for(draft, item))
      : manifest != nullptr ? cat("It pins one ", rule_of(manifest->kind()).noun,
                                  " and the manifests that it names, but no name or rank.")
                            : cat("It pins a file, and all that it says: ", clipped(catalog.file(files[0]).name, 100));
  return {
      files.empty() ? marked("A pin does not match", Tone::bad) : marked("A pin matches", Tone::good),
      dotted({digest_span(pin.text(), 24), plain(reach), item != nullptr ? removal("Remove the pin", *item) : Span()})};
}

/// A saved page cannot hash the file that it is in, only the records that it carries.
void add_page_digests(Draft& draft, const Item& item) {
  for (const File& file : files_of(draft, item)) {
    draft.say({plain(cat("Here, ", file.name, " can be pinned by ")), digest_span(file.digest().text(), 64),
               plain(". Ask the sender for it: a digest that a page gives of itself proves nothing.")});
  }
  draft.note("The SHA-256 of the HTML file is another digest. Check that one with sha256sum.");
}

}  // namespace

void add_inputs(Draft& draft) {
  for (const Item& item : draft.setting.items) {
    if (is_input(item)) draft.add(input_card(draft, item));
  }
}

void add_pins(Draft& draft) {
  const bool editable = draft.setting.host == Setting::Host::app;
  const auto& items = draft.setting.items;
  if (draft.catalog.pins().empty() && !editable) return;
  draft.heading("Pins", {dim("a SHA-256 of a file or a run that you got from somewhere else")});
  for (const Digest& pin : draft.catalog.pins()) draft.add(pin_card(draft, pin));
  for (const Item& item : items) {
    if (item.kind == Item::Kind::page && item.failure.empty()) add_page_digests(draft, item);
    if (is_input(item) || !draft.catalog.files().empty()) continue;
    draft.notice(Tone::warning, "A pin waits for records",
                 dotted({mono(name_of(item)), removal("Remove the pin", item)}));
  }
  if (!editable) return;
  draft.add(Field{.name = "pin", .label = "Paste a digest or a sha256sum line, then Enter", .submit = Submit::pin});
  if (!std::ranges::all_of(items, is_input)) draft.add(Choices{.choices = {{action("Remove the pins", act::unpin)}}});
}

std::vector<Notice> list_notices(const Draft& draft) {
  const auto& items = draft.setting.items;
  const bool is_list = draft.route.section == "open" || draft.catalog.files().empty();
  if (draft.setting.host != Setting::Host::app || is_list) return {};
  std::vector<Notice> notices;
  for (const Digest& pin : draft.catalog.pins()) {
    if (draft.route.section != "verify" && judge::files_under(draft.catalog.judgement().records, pin).empty())
      notices.push_back(pin_card(draft, pin));
  }
  std::vector<std::string> failed;
  std::vector<std::string> absent;
  for (const Item& item : items) {
    if (!item.failure.empty()) absent.push_back(name_of(item));
    if (verdict_of_item(draft, item) == Verdict::failed) failed.push_back(name_of(item));
  }
  const Span to_list = link("See what is open", {"open"});
  if (!failed.empty() && std::ranges::count_if(items, is_input) > 1) {
    notices.push_back({marked(cat("Checks failed in ", names_of(failed)), Tone::bad),
                       dotted({link("See the findings", {"verify"}), to_list})});
  }
  if (!absent.empty()) {
    notices.push_back({marked(cat("Not opened: ", names_of(absent)), Tone::warning),
                       {plain("The verdict and this page are of the rest. "), to_list}});
  }
  return notices;
}

}  // namespace kiview::page
