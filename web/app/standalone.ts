// The script of the one-file viewer, which works from a disk and makes no request.
import { home } from "../element/open/home.ts";
import "../element/index.ts";
import { fromBlob } from "../file.ts";
import { unpack } from "../one-file.ts";

const { viewer, evidence } = unpack();
home.alone = {
  viewer,
  evidence: evidence && fromBlob(new Blob([evidence.text]), { name: "the records in this page" }),
};

const app = document.createElement("ki-view");
app.app = true;
if (evidence) app.route = evidence.route;
document.body.style.margin = "0";
document.body.append(app);
