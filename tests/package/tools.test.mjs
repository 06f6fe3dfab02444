// The parts of the set-up that an ordinary build does not go through.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { commitAll, execute, succeed } from "../support/cli.mjs";
import { root, sha256, tempFolder } from "../support/data.mjs";
import { importSource } from "../support/typescript.mjs";

const { layeringFaults } = await importSource("tools/layering.ts");
const { unpackBest } = await importSource("tools/sources.ts");
const { filesReadBy } = await importSource("tools/tidy.ts");

test("the layering check tells allowed uses from forbidden ones", () => {
  const cases = [
    ["core/judge/a.cpp", '#include "core/json/value.hpp"\n#include <vector>', 0],
    ["core/json/a.cpp", '#include "core/judge/judge.hpp"', 1],
    ["core/page/a.cpp", '#include <imgui.h>\n#include "wasm/calls.hpp"\n#include <regex>', 3],
    ["core/misc/a.cpp", "", 1],
    ["wasm/a.cpp", "#include <imgui_internal.h>", 1],
    ["wasm/a.cpp", '#include <imgui.h>\n#include "core/page/model.hpp"', 0],
    ["web/cli/a.ts", 'import { a } from "node:fs";\nimport { b } from "../load.ts";', 0],
    ["web/a.ts", 'import "node:fs";\nimport a from "canonicalize";\nawait import("./cli/main.ts");', 3],
    ["web/element/a.ts", 'import {\n  a,\n} from "../../tools/shell.ts";', 1],
    ["web/element/open/a.ts", 'import "../../load.ts";\nimport "../show/dom.ts";\nimport "../viewer.ts";', 2],
  ];
  for (const [file, text, faults] of cases) assert.equal(layeringFaults(file, text).length, faults, file);
});

test("without conda, the build says so in one line", async () => {
  const env = { PATH: tempFolder(), KIVIEW_CACHE: tempFolder() };
  const { status, stderr } = await execute(process.execPath, [join(root, "tools/run.mjs"), "build"], { env });
  assert.equal(status, 1);
  assert.match(stderr, /^kiview: the build needs micromamba, mamba or conda.*\n$/);
});

test("a library comes from the pinned tarball, or else the pinned tag, or else a later patch release", async (t) => {
  t.mock.method(console, "error", () => {});
  const repository = tempFolder({ origin: "the tag" });
  await commitAll(repository);
  await succeed("git", ["tag", "--no-sign", "v1.92.2b"], { cwd: repository });
  writeFileSync(join(repository, "origin"), "the branch");
  await commitAll(repository);

  async function tarballOf(version) {
    const [cwd, name] = [tempFolder({ "top/origin": version }), `some_${version}+ds.orig.tar.gz`];
    await succeed("tar", ["-czf", name, "top"], { cwd });
    return join(cwd, name);
  }
  const [pinned, later, ...unfit] = await Promise.all(["1.92.2b", "1.92.10", "1.92.1", "1.93.0"].map(tarballOf));
  const library = { name: "some", version: "1.92.2b", tag: "v1.92.2b", sha256: sha256(readFileSync(pinned)) };
  function origin(tarball, remote, more = {}) {
    const tree = join(tempFolder(), "tree");
    unpackBest({ ...library, git: pathToFileURL(remote).href, ...more }, tarball, tree);
    return readFileSync(join(tree, "origin"), "utf8");
  }

  const gone = tempFolder();
  assert.equal(origin(pinned, repository), "1.92.2b");
  assert.equal(origin(later, repository), "the tag");
  assert.equal(origin(undefined, repository), "the tag");
  assert.equal(origin(later, gone), "1.92.10");
  for (const tarball of [...unfit, undefined]) assert.throws(() => origin(tarball, gone), /neither some 1\.92\.2b nor/);
  assert.throws(() => origin(pinned, gone, { sha256: sha256("other bytes") }), /neither/);
});

test("clang-tidy's cache follows every header of the project that a file reads", () => {
  const folder = tempFolder({
    "core/a.cpp": '#include "core/a.hpp"\n#include <vector>\n#include <yyjson.h>',
    "core/a.hpp": '#if A\n#  include "beside.hpp"\n#endif',
    "core/beside.hpp": '#include "core/a.hpp"\n#include <core/deep/b.hpp>',
    "core/deep/b.hpp": "",
    "core/unread.hpp": "",
  });
  assert.deepEqual(filesReadBy("core/a.cpp", folder), [
    "core/a.cpp",
    "core/a.hpp",
    "core/beside.hpp",
    "core/deep/b.hpp",
  ]);
});
