// Ask the server for a job. It answers in lines of JSON, and stops work if we stop listening.
import { data } from "../../writing/web/assets/shared/dom.js";

const TOKEN = new URLSearchParams(location.search).get("token");
const STOPPED =
  "The studio has stopped. Run cpmaze studio again and open the address that it prints; your work is kept.";

/** Resolves to the job's result, or rejects with the engine's words. */
export async function ask(job, request, { signal, onProgress } = {}) {
  let message = { error: STOPPED };
  try {
    const address = `/jobs/${job}?${new URLSearchParams({ token: TOKEN })}`;
    const response = await fetch(address, {
      method: "POST",
      body: JSON.stringify(request),
      signal,
    });
    if (!response.ok) message = { error: await response.text() };
    else {
      for await (const line of linesOf(response)) {
        if ("progress" in line) onProgress?.(line);
        else message = line;
      }
    }
  } catch {
    // No answer came, which is what the message says already.
  }
  signal?.throwIfAborted();
  if ("error" in message) throw new Error(message.error);
  return message.result;
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

/** A file as a request carries it. */
export async function packed(file, name = file.name) {
  if (file.size > data.maxFile) throw new Error(`${name}: ${data.tooLarge}`);
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${name}: cannot read it`));
    reader.readAsDataURL(file);
  });
  return { name, data: address.split("base64,")[1] ?? "" };
}

export function unpacked(file, type = "application/octet-stream") {
  return new Blob([Uint8Array.from(atob(file.data), (c) => c.charCodeAt(0))], { type });
}
