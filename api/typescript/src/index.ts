import createClient, { type Client, type ClientOptions } from "openapi-fetch";
import type { components, paths } from "./schema.gen.js";

export type { components, paths };

/** The API's objects by name, such as `Schemas["Page"]`. */
export type Schemas = components["schemas"];

export interface OkurOptions extends ClientOptions {
  /** Sent as a bearer key. A server on loopback may need none. */
  apiKey?: string | undefined;
}

/** Returns a client of the Okur at `baseUrl`, which defaults to where `okur serve` listens. */
export function createOkur({ apiKey, baseUrl = "http://127.0.0.1:8080", ...options }: OkurOptions = {}): Client<paths> {
  const client = createClient<paths>({ baseUrl, ...options });
  if (apiKey) {
    client.use({ onRequest: ({ request }) => request.headers.set("Authorization", `Bearer ${apiKey}`) });
  }
  return client;
}
