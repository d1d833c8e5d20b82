/** Requests to our server. Every failure is an `ApiError`. */
import { sleep } from "./sleep";
import type { GameInfo, Message, Parlour, Refusal } from "./types";

const TIMEOUT_MS = 15_000;
const RESEND_MS = [300, 700, 1500, 2500, 4000, 5000];

export class ApiError extends Error {
  constructor(
    /** Zero when no answer came. */
    readonly status: number,
    readonly reason: Message,
  ) {
    super(reason.key);
  }
}

export function unreachable(): ApiError {
  return new ApiError(0, { key: "page.error.unreachable", params: {} });
}

let prepareRefusal = async (_reason: Message): Promise<unknown> => undefined;

/** Runs `prepare` before each refusal is thrown, so that its words are loaded when it is shown. */
export function beforeRefusal(prepare: typeof prepareRefusal): void {
  prepareRefusal = prepare;
}

/** Why something failed, for `say`. */
export function reasonOf(error: unknown): Message {
  return error instanceof ApiError ? error.reason : { key: "page.error.unknown", params: {} };
}

/** A `Blob` body goes as it is; any other goes as JSON. With no `bearer`, the cookie says who asks. */
export async function request<T>(
  method: string,
  path: string,
  body?: unknown,
  bearer?: string,
): Promise<T> {
  const headers: Record<string, string> = bearer ? { Authorization: `Bearer ${bearer}` } : {};
  const isFile = body instanceof Blob;
  if (body !== undefined) {
    headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  }
  let response: Response;
  let answer: unknown;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    response = await fetch(path, {
      method,
      headers,
      body: isFile ? body : JSON.stringify(body),
      signal: patience.signal,
    });
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    // A proxy's own error page lands here too: either way, our server did not answer.
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer as T;
  throw await refusal(response.status, answer);
}

export async function refusal(status: number, answer: unknown): Promise<ApiError> {
  const reason = (answer as Partial<Refusal> | null)?.reason ?? reasonOf(null);
  await prepareRefusal(reason).catch(() => {});
  return new ApiError(status, reason);
}

export function get<T>(path: string): Promise<T> {
  return request("GET", path);
}

export function post<T>(path: string, body: unknown): Promise<T> {
  return request("POST", path, body);
}

/** Sends again while no answer comes. The body's `id` lets the server apply it only once. */
export async function sendWithRetry<T>(path: string, body: object, method = "POST"): Promise<T> {
  const once = { id: randomId(), ...body };
  for (const wait of RESEND_MS) {
    try {
      return await request<T>(method, path, once);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 0)) throw error;
      await sleep(wait);
    }
  }
  return request<T>(method, path, once);
}

let parlour: Promise<Parlour> | undefined;

/** The games and limits of this server, asked for once. */
export function getParlour(): Promise<Parlour> {
  parlour ??= get<Parlour>("/api/parlour").catch((error) => {
    parlour = undefined;
    throw error;
  });
  return parlour;
}

export async function getGameInfo(name: string): Promise<GameInfo> {
  const info = (await getParlour()).games.find((game) => game.name === name);
  if (!info) throw new ApiError(404, { key: "page.error.no_page", params: {} });
  return info;
}

/** 128 random bits, for an id or a nonce. Plain HTTP has no `randomUUID`. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
