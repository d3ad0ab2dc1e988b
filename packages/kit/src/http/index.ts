export { createHttpClient } from './http-client.js';
export type { HttpClient, HttpClientOptions, HttpRequest, HttpResponse } from './http-types.js';
