import type { Json } from '@baton/state-contracts';
import type { Dispatcher } from 'undici';
import type { ZodType } from 'zod';

/** How to treat one outside service. Make one client per service: it holds the rate limit and the cache. */
export interface HttpClientOptions {
  /** The name that errors give, such as `Last.fm`. */
  readonly service: string;
  /** For one attempt, body included. Default 10 seconds. */
  readonly timeoutMs?: number;
  /** The largest body, counted after decompression. Default 5 MiB. */
  readonly maxBytes?: number;
  /** Further attempts after a dropped connection, 408, 429, 500, 502, 503 or 504. Default 2. */
  readonly retries?: number;
  /** The first pause between attempts, doubled each time, when there is no Retry-After. Default 300 ms. */
  readonly retryDelayMs?: number;
  /** At most `limit` attempts start in any `intervalMs`. Default: no limit. */
  readonly rate?: { readonly limit: number; readonly intervalMs: number };
  /** How long a good GET reply is reused, in 16 MiB of memory at most. Default 5 minutes; 0 turns it off. */
  readonly cacheMs?: number;
  /** Sent with every request. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Keys to blank out, should the service repeat them in an error. */
  readonly secrets?: readonly string[];
  /** Makes the undici dispatcher that opens every connection, redirects included. Called once, on first use. */
  readonly dispatcher?: () => Dispatcher | Promise<Dispatcher>;
}

/** One request. It is a GET, or a POST when it has `json`. Both are retried, so both must be safe to repeat. */
export interface HttpRequest {
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly json?: Json;
  readonly signal?: AbortSignal | undefined;
  /** Error statuses to return like a success, for a service that explains them in the body. */
  readonly allowStatus?: readonly number[];
  /** Throws for an error inside a reply, which keeps it out of the cache. The code `service_busy` is retried. */
  readonly check?: (response: HttpResponse) => void;
}

/** A reply, read whole. */
export interface HttpResponse {
  readonly status: number;
  /** The address after redirects. It may hold a key from `query`. */
  readonly url: string;
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Uint8Array;
}

/**
 * Fails with a BatonError that names the service and never the address: `invalid_url`, `service_unreachable`,
 * `service_timeout`, `service_busy`, `service_denied`, `service_not_found`, `service_failed`,
 * `response_too_large` or `bad_response`. An abort rejects with the signal's reason.
 */
export interface HttpClient {
  request(url: string | URL, request?: HttpRequest): Promise<HttpResponse>;
  /** The reply's JSON, parsed by a zod schema. A reply that does not fit is not cached. */
  json<T>(url: string | URL, schema: ZodType<T>, request?: HttpRequest): Promise<T>;
}
