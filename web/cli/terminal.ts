// The two output streams.

export function print(text: string): void {
  // A reader such as `head` may leave early. That is no fault, and must not change the exit code.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    warn(`the output cannot be written: ${error.message}`);
    process.exit(2);
  });
  process.stdout.write(text);
}

/** File names and replies end up in messages, so control characters are shown, not obeyed. */
export function warn(message: string): void {
  const escaped = (character: string) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  console.error(`kiview: ${message.replace(/(?!\n)\p{Cc}/gu, escaped)}`);
}
