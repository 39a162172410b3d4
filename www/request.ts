import { Refusal } from "../pkg-template/preview/refusal.js";

/** @throws Refusal if the server answers, and says no. */
export async function request(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, { cache: "no-cache", ...options }).catch((cause: unknown) => {
    throw new Error("The server does not answer", { cause });
  });
  const { ok, status, headers } = response;
  if (ok) return response;
  const explains = headers.get("Content-Type")?.startsWith("text/plain");
  throw new Refusal(
    status,
    explains ? await response.text() : `${url} could not be loaded (status ${status})`,
  );
}
