// The stand-in's rate limits: a fixed window for each bucket and major parameter, and the global one.

class Window {
  used = 0;
  endsAt = 0;

  take(limit, spanMs, now) {
    if (now >= this.endsAt) [this.used, this.endsAt] = [0, now + spanMs];
    return ++this.used <= limit;
  }
}

export function tooManyRequests(seconds, scope = "user", headers = {}) {
  const global = scope === "global";
  return {
    status: 429,
    headers: {
      ...headers,
      "retry-after": Math.ceil(seconds),
      "x-ratelimit-scope": scope,
      ...(global && { "x-ratelimit-global": "true" }),
    },
    body: { message: "You are being rate limited.", retry_after: seconds, global },
  };
}

export class Limits {
  #windows = new Map();
  #global = new Window();

  /** `figures` is `{ perRoute, routeMs, perSecond }`, or false for no limits. */
  constructor(figures) {
    this.figures = figures;
  }

  /** Counts a request. Returns the headers for its answer, and the 429 to send instead if it is over. */
  admit(bucket, major, isExempt) {
    if (!this.figures) return { headers: {} };
    const { perRoute, routeMs, perSecond } = this.figures;
    const now = performance.now();
    const secondsLeft = (window) => Math.ceil(window.endsAt - now) / 1000;
    if (!isExempt && !this.#global.take(perSecond, 1000, now))
      return { refusal: tooManyRequests(secondsLeft(this.#global), "global") };
    if (!bucket) return { headers: {} };
    const key = `${bucket} ${major}`;
    if (!this.#windows.has(key)) this.#windows.set(key, new Window());
    const window = this.#windows.get(key);
    const fits = window.take(perRoute, routeMs, now);
    const headers = {
      "x-ratelimit-bucket": Buffer.from(bucket).toString("hex"),
      "x-ratelimit-limit": perRoute,
      "x-ratelimit-remaining": Math.max(0, perRoute - window.used),
      "x-ratelimit-reset": (Date.now() / 1000 + secondsLeft(window)).toFixed(3),
      "x-ratelimit-reset-after": secondsLeft(window),
    };
    return fits ? { headers } : { refusal: tooManyRequests(secondsLeft(window), "user", headers) };
  }
}
