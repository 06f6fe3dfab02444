// Imports TypeScript from web/ or tools/ that needs no wasm.
import { register } from "tsx/esm/api";

const loader = register({ namespace: "kiview" });

export const importSource = (path) => loader.import(`../../${path}`, import.meta.url);
