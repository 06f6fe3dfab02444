// The baseline as a process. It exits with 0 if every digest in the named export matches.
import crypto from "node:crypto";
import { readFileSync } from "node:fs";
import zlib from "node:zlib";
import { claims, unzstd } from "./baseline.mjs";

const sha256 = (text) => crypto.hash?.("sha256", text) ?? crypto.createHash("sha256").update(text).digest("hex");

const bytes = await (zlib.zstdDecompressSync ?? unzstd)(readFileSync(process.argv[2]));
for (const [text, claimed] of claims(new TextDecoder().decode(bytes))) {
  if (`sha256:${sha256(text)}` !== claimed) throw new Error(`${claimed} does not match`);
}
