#include "core/page/parts/open_list.hpp"

#include <algorithm>
#include <utility>

#include "core/analysis/changes.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/judge/shares.hpp"

namespace kiview::page {
namespace {

bool is_input(const Item& item) { return item.kind != Item::Kind::pin; }

std::string name_of(const Item& item) { return clipped(item.label, 100); }

std::span<const File> files_of(const Draft& draft, const Item& item) {
  const auto all = draft.catalog.files();
  return item.first_file + item.files <= all.size() ? all.subspan(item.first_file, item.files) : all.first(0);
}

judge::Share share_of(const Draft& draft, const Item& item) {
  return judge::share_of(draft.catalog.judgement(), item.first_file, item.files);
}

Span removal(std::string_view label, const Item& item) { return action(label, act::Remove{item.id}); }

Span state_of(const judge::Share& share) {
  if (share.cut) return toned("Ends early", Tone::bad);
  switch (share.verdict) {
    case Verdict::failed: return toned("Checks failed", Tone::bad);
    case Verdict::partial: return toned(share.outside_pin ? "Outside the pin" : "Partly checked", Tone::warning);
    case Verdict::verified: break;
  }
  if (share.accounts.empty()) return dim("No digests of its own");
  return toned(share.pinned ? "Pinned, and digests match" : "Digests match", Tone::good);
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
  const judge::Share share = share_of(draft, item);
  const std::optional<Instant> date = analysis::latest_publication(share.accounts);
  Span state = state_of(share);
  if (state.tone == Tone::bad || state.tone == Tone::warning) state.link = Route{"verify"};
  const auto kind_of = [&](ManifestId run) { return draft.catalog.manifest(run)->kind(); };
  const auto serving = static_cast<std::size_t>(std::ranges::count(share.runs, Kind::serving_run, kind_of));
  const std::size_t kernel = share.runs.size() - serving;
  const std::string runs =
      join({kernel > 0 ? counted(kernel, "run") : "", serving > 0 ? counted(serving, "serving run") : ""}, " and ");
  const bool published = item.kind == Item::Kind::published;
  const bool only_run = share.runs.size() == 1;

  Text text = dotted(
      {state,
       only_run ? link(runs, route_of(*as_run(draft.catalog.manifest(share.runs[0])))) : plain(either(runs, "no runs")),
       plain(date ? cat("published up to ", date_text(*date)) : ""),
       dim(files.size() == 1 ? std::string(files[0].role)
           : published       ? ""
                             : counted(files.size(), "file")),
       dim(item.origin), storage_of(item), toned(item.note, Tone::warning),
       published && draft.can_fetch() ? action("Check for a newer one", act::Renew{item.id}) : Span(),
       published && item.storage == Item::Storage::stored ? action("Remove", act::forget_published)
                                                          : removal("Remove", item)});
  return {marked(name_of(item), state.tone), std::move(text)};
}

/// Null for a pin that the page's author gave.
const Item* item_of_pin(const Draft& draft, const Digest& pin) {
  const auto& items = draft.setting.items;
  const auto found = std::ranges::find(items, pin, &Item::pin);
  return found == items.end() ? nullptr : &*found;
}

std::string names_of(const std::vector<std::string>& names) {
  constexpr std::size_t kListed = 3;
  if (names.size() <= kListed) return join(names, ", ");
  return cat(names[0], " and ", counted(names.size() - 1, "other"));
}

/// A pin was given for the items that come before it in the list, but never for a sample that only stands in.
std::string given_for(const Draft& draft, const Item* pin) {
  std::vector<std::string> names;
  for (const Item& item : draft.setting.items) {
    if (pin == nullptr || &item == pin) break;
    if (is_input(item) && item.kind != Item::Kind::sample) names.push_back(name_of(item));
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

/// For a pin that the catalog was not judged with.
Notice unchecked_pin_card(const Item& item) {
  const std::string_view title = !item.pin              ? "This is not a pin"
                                 : item.failure.empty() ? "A pin waits for records"
                                                        : "A pin was not checked";
  return {marked(title, Tone::warning),
          dotted({mono(name_of(item)), plain(item.failure), removal("Remove the pin", item)})};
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
    if (!is_input(item) && (draft.catalog.files().empty() || !item.failure.empty()))
      draft.add(unchecked_pin_card(item));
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
    if (!is_input(item)) {
      if (!item.failure.empty() && draft.route.section != "verify") notices.push_back(unchecked_pin_card(item));
    } else if (!item.failure.empty()) {
      absent.push_back(name_of(item));
    } else if (draft.catalog.verdict() == Verdict::failed && share_of(draft, item).verdict == Verdict::failed) {
      failed.push_back(name_of(item));
    }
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
