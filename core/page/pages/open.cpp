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
  Choices files{.choices = {{action("Choose files…", "pick")}, {action("Choose a folder…", "pick-folder")}}};
  if (loaded) files.choices.push_back({action("Add to what is loaded…", "pick?add=1")});
  draft.add(std::move(files));

  if (draft.setting.online) {
    draft.heading("From the web");
    draft.add(
        Field{.name = "url", .label = "A file's address, or a run's link, id or digest", .action = "do:open?url="});
    Choices site{.choices = {{action("Open the published catalog", "published")}}};
    if (draft.setting.stored) site.choices.push_back({action("Remove the stored copy", "forget-published")});
    draft.add(std::move(site));
    draft.note(
        "The published catalog is fetched from the site, kept in this browser for next time, and checked again each "
        "time.");
  }

  draft.heading("To look around");
  Choices tours{.choices = {{action("Take the tour (illustrative records)", "tour")}}};
  if (draft.setting.online)
    tours.choices.insert(tours.choices.begin(), {action("Open the sample of 20 runs", "sample")});
  draft.add(std::move(tours));
}

}  // namespace kiview::page
