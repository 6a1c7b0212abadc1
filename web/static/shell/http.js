/** @import { Answer } from "../types.js" */

const PATIENCE_MS = 4000;
const RETRY_MS = 400;

/**
 * A GET, or with a body (null for none) a POST. Never rejects: status 0 means that the table was not reached.
 * @param {string} path
 * @param {object | null} [body]
 * @param {{ patienceMs?: number, abort?: AbortController }} [options]
 * @returns {Promise<Answer>}
 */
export async function ask(path, body, options = {}) {
  const { patienceMs = PATIENCE_MS, abort = new AbortController() } = options;
  const timer = setTimeout(() => abort.abort(), patienceMs);
  const post = body !== undefined && {
    method: "POST",
    headers: {
      "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
    },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  };
  try {
    const response = await fetch(path, { ...post, signal: abort.signal });
    const text = await response.text();
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return {
      ok: response.ok,
      status: response.status,
      body: isJson && text ? JSON.parse(text) : {},
    };
  } catch {
    return { ok: false, status: 0, body: {} };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * As `ask`, for requests that are harmless to repeat.
 * @param {string} path
 * @param {object} [body]
 */
export async function insist(path, body, tries = 3) {
  let answer = await ask(path, body);
  for (let tried = 1; answer.status === 0 && tried < tries; tried++) {
    await sleep(RETRY_MS);
    answer = await ask(path, body);
  }
  return answer;
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** `crypto.randomUUID` needs a secure context, and this does not. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Reads Server-Sent Events to their end. Those that arrive together are handed on together.
 * @param {ReadableStream<Uint8Array>} body
 * @param {(events: any[]) => void} onRead Gets none for a heartbeat.
 */
export async function readEvents(body, onRead) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return;
    const lines = (unfinished + decoder.decode(value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    const events = lines.filter((line) => line.startsWith("data:"));
    onRead(events.map((line) => JSON.parse(line.slice("data:".length))));
  }
}
