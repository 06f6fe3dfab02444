// The parts of the set-up that an ordinary build does not go through.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { commitAll, execute, succeed } from "../support/cli.mjs";
import { root, tempFolder } from "../support/data.mjs";
import { importSource } from "../support/typescript.mjs";

const { layeringFaults } = await importSource("tools/layering.ts");
const { installToolchain } = await importSource("tools/toolchain.ts");

test("the layering check tells allowed uses from forbidden ones", () => {
  const cases = [
    ["core/verify/a.cpp", '#include "core/json/value.hpp"\n#include <vector>', 0],
    ["core/json/a.cpp", '#include "core/verify/check.hpp"', 1],
    ["core/page/a.cpp", '#include <imgui.h>\n#include "wasm/calls.hpp"\n#include <regex>', 3],
    ["core/misc/a.cpp", "", 1],
    ["wasm/a.cpp", '#include <imgui.h>\n#include "core/page/model.hpp"', 0],
    ["web/cli/a.ts", 'import { a } from "node:fs";\nimport { b } from "../load.ts";', 0],
    ["web/a.ts", 'import "node:fs";\nimport a from "canonicalize";\nawait import("./cli/main.ts");', 3],
    ["web/element/a.ts", 'import {\n  a,\n} from "../../tools/shell.ts";', 1],
  ];
  for (const [file, text, faults] of cases) assert.equal(layeringFaults(file, text).length, faults, file);
});

test("without conda, the build says so in one line", async () => {
  const env = { PATH: tempFolder(), KIVIEW_CACHE: tempFolder() };
  const { status, stderr } = await execute(process.execPath, [join(root, "tools/run.mjs"), "build"], { env });
  assert.equal(status, 1);
  assert.match(stderr, /^kiview: the build needs micromamba, mamba or conda.*\n$/);
});

test("a library that is not on disk is cloned at its tag, and its own build is left out", async () => {
  const libraries = JSON.parse(readFileSync(join(root, "tools/libraries.json"), "utf8"));
  for (const library of libraries) {
    const cwd = tempFolder({ version: library.tag, "CMakeLists.txt": "message(FATAL_ERROR entered)" });
    await commitAll(cwd);
    await succeed("git", ["tag", "--no-sign", library.tag], { cwd });
    writeFileSync(join(cwd, "version"), "later");
    await commitAll(cwd);
    library.git = pathToFileURL(cwd).href;
  }
  const copies = libraries.map(
    ({ name }) => `file(COPY_FILE \${${name}_SOURCE_DIR}/version \${CMAKE_SOURCE_DIR}/${name})`,
  );
  const script = ["cmake_minimum_required(VERSION 3.28)", "project(test NONE)", "include(libraries.cmake)", ...copies];
  const cwd = tempFolder({ "CMakeLists.txt": script.join("\n"), "libraries.json": JSON.stringify(libraries) });
  copyFileSync(join(root, "tools/libraries.cmake"), join(cwd, "libraries.cmake"));

  await succeed("cmake", ["-B", "build", "-G", "Ninja"], { cwd, env: installToolchain().env });
  for (const { name, tag } of libraries) {
    assert.equal(readFileSync(join(cwd, name), "utf8"), tag);
    // The third-party notices look for a cloned library's licence here.
    assert.equal(readFileSync(join(cwd, `build/_deps/${name}-src/version`), "utf8"), tag);
  }
});
