export { createHttpClient } from './http-client.js';
export type { HttpClient, HttpClientOptions, HttpRequest, HttpResponse } from './http-types.js';
export { publicOnly } from './public-only.js';
