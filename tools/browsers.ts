// Installs the browsers that the tests drive, where that needs no password.
import { capture, Failure, findProgram, say } from "./shell.ts";

/** Each Debian package, and the programs of which any will do. */
const wanted = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  "firefox-esr": ["firefox-esr", "firefox"],
  xvfb: ["Xvfb"],
  xauth: ["xauth"],
};

export function installBrowsers(): void {
  const missing = Object.entries(wanted).flatMap(([name, programs]) => (findProgram(...programs) ? [] : name));
  if (missing.length === 0) return;
  const advice = `install ${missing.join(", ")} to run every browser test`;
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) {
    say(`browsers can only be installed with apt as root; ${advice}`);
    return;
  }
  say(`installing ${missing.join(", ")}`);
  const apt = ["-qq", "-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=120"];
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  try {
    capture("apt-get", [...apt, "update"], { env });
    capture("apt-get", [...apt, "install", "-y", ...missing], { env });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    say(`${error.message.trim()}; ${advice}`);
  }
}
