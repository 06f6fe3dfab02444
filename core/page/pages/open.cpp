// /open: the ways to load records. It is also every page while nothing is loaded.
#include "core/page/pages/pages.hpp"

namespace kiview::page {

void open_page(Draft& draft) {
  const bool loaded = !draft.catalog.files().empty();
  draft.title("Open records", {dim("They are checked in this browser. Nothing is uploaded.")});
  draft.heading("From this computer");
  draft.say(
      {plain("Drop files anywhere on this page, or paste a run page's text. An export, a bundle, a dossier, a saved "
             "page or an "
             "evidence file will do, compressed or not.")});
  Choices files{.choices = {{action("Choose files…", act::Pick{})}, {action("Choose a folder…", act::pick_folder)}}};
  if (loaded) files.choices.push_back({action("Add to what is loaded…", act::Pick{.add = true})});
  draft.add(std::move(files));

  if (draft.setting.online) {
    draft.heading("From the web");
    draft.add(Field{.name = "url", .label = "A file's address, or a run's link, id or digest", .submit = Submit::open});
    Choices site{.choices = {{action("Open the published catalog", act::published)}}};
    if (draft.setting.stored) site.choices.push_back({action("Remove the stored copy", act::forget_published)});
    draft.add(std::move(site));
    draft.note(
        "The published catalog is fetched from the site, kept in this browser for next time, and checked again each "
        "time.");
  }

  draft.heading("To look around");
  Choices tours{.choices = {{action("Take the tour (illustrative records)", act::tour)}}};
  if (draft.setting.online)
    tours.choices.insert(tours.choices.begin(), {action("Open the sample of 20 runs", act::sample)});
  draft.add(std::move(tours));
}

}  // namespace kiview::page
