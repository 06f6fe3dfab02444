// The two output streams.
import { RefusalError } from "../refusal.ts";

/** Resolves when the text has left the process, so that it is safe to exit. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    // A reader such as `head` may leave early. That is no fault, and must not change the exit code.
    const settle = (error?: NodeJS.ErrnoException | null): void =>
      !error || error.code === "EPIPE" ? resolve() : reject(new RefusalError(`standard output: ${error.message}`));
    process.stdout.on("error", settle).write(text, settle);
  });
}

/** File names and replies end up in messages, so control characters are shown, not obeyed. */
export function warn(message: string): void {
  const escaped = (character: string) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  console.error(`kiview: ${message.replace(/(?!\n)\p{Cc}/gu, escaped)}`);
}
