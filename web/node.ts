// `kiview/verify` under Node, which cannot fetch the wasm from a file.
import { readFileSync } from "node:fs";
import { provideWasm } from "./engine.ts";

provideWasm(() => readFileSync(new URL("./kiview.wasm", import.meta.url)));

export * from "./verify.ts";
