/**
 * Keeps a page for when the site cannot be reached and, for those who ask, the offline game and the tools.
 * Each release has a cache of its own, which is whole before it takes the place of the one before.
 * It also shows what the site pushes.
 */
/** @import { Pushed, Report, ServiceScope, Wish } from "./offline.js" */

const scope = /** @type {ServiceScope} */ (/** @type {unknown} */ (self));
const CACHE = `istaka-release-${RELEASE.name}`;
/** It outlives releases: the reader's language, and whether they chose offline play. */
const CHOICES = "istaka-choices";
const SLOW_MS = 10_000;
const GATEWAY_FAULTS = [502, 504];
const { pages, tools } = RELEASE;

/** @param {string} path */
const inEachLanguage = (path) =>
  Object.fromEntries(RELEASE.languages.map((language) => [addressOf(path, language), 0]));
const FALLBACK = { ...RELEASE.fallback, ...inEachLanguage(pages.fallback) };
const GAME = {
  ...FALLBACK,
  ...RELEASE.table,
  ...inEachLanguage(pages.table),
  ...inEachLanguage(pages.catalogue),
  ...Object.assign({}, ...Object.values(tools).map(inEachLanguage)),
  ...RELEASE.pyodide,
};

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("message", (event) =>
  event.waitUntil(grant(event.data, (report) => event.ports[0].postMessage(report))),
);
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") event.respondWith(page(request, pathname));
  else if (pathname + search in GAME) event.respondWith(file(request, pathname + search));
  else if (pathname === pages.catalogue && request.referrer.startsWith(origin + pages.table))
    event.respondWith(catalogue(request));
  else if (pathname === pages.catalogue && Object.keys(tools).some((path) => request.referrer.includes(path)))
    event.respondWith(promptly(request).catch(() => catalogue(request)));
});
scope.addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));
scope.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(location.origin + event.notification.data));
});

/** @param {Pushed} message */
function notify({ title, text, path, tag }) {
  // One takes the place of the last of its kind, and still sounds.
  const options = { body: text, data: path, icon: RELEASE.icon, tag, renotify: true };
  return scope.registration.showNotification(title, options);
}

/**
 * A second tab at a table would take the seat from the first.
 * @param {string} address
 */
async function visit(address) {
  const tab = (await scope.clients.matchAll({ type: "window" })).find(({ url }) => url === address);
  await (tab ? tab.focus() : scope.clients.openWindow(address));
}

async function install() {
  await download((await chosen("game")) ? GAME : FALLBACK, () => {});
  await scope.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith("istaka-release-") && name !== CACHE) await caches.delete(name);
  }
  await scope.clients.claim();
}

/**
 * @param {Wish} message
 * @param {(report: Report) => void} report
 */
async function grant({ wish, language }, report) {
  try {
    if (RELEASE.languages.includes(language)) await choose("language", language);
    if (wish === "keep") {
      await download(GAME, (share) => report({ state: "downloading", share }));
      await choose("game", "kept");
    } else if (wish === "forget") {
      await choose("game", "");
      const cache = await caches.open(CACHE);
      for (const address of Object.keys(GAME)) if (!(address in FALLBACK)) await cache.delete(address);
    }
    report({ state: wish !== "visit" && (await isWhole()) ? "ready" : "absent" });
  } catch {
    report({ state: "failed" });
  }
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function page(request, path) {
  // The kept table goes with the kept engine, whatever release the site has by now.
  const table = path === pages.table && !RELEASE.isEditable && (await isWhole()) && (await keptPage(path));
  if (table) return table;
  const standIn = path === pages.table ? path : tools[path];
  const own = standIn && (await isWhole()) && (await keptPage(standIn));
  const fallback = async () => own || keptPage(pages.fallback);
  // These pages do as well with no site, so they do not wait long for it.
  const isImpatient = path === pages.home || (own && path in tools);
  try {
    const response = await (isImpatient ? promptly(request) : fetch(request));
    const isDown = isImpatient ? response.status >= 500 : GATEWAY_FAULTS.includes(response.status);
    return (isDown && (await fallback())) || response;
  } catch {
    return (await fallback()) ?? Response.error();
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
function promptly(request) {
  return Promise.race([fetch(request), new Promise((_resolve, reject) => setTimeout(reject, SLOW_MS))]);
}

/**
 * @param {Request} request
 * @param {string} address
 */
async function file(request, address) {
  if (RELEASE.isEditable) return fetch(request).catch(async () => (await kept(address)) ?? Response.error());
  return (await kept(address)) ?? fetch(request);
}

/** @param {Request} request */
async function catalogue(request) {
  return (await keptPage(pages.catalogue)) ?? fetch(request);
}

/**
 * Fetch those of the files that are missing, so that a download which stopped goes on from there.
 * @param {Record<string, number>} files
 * @param {(share: number) => void} onProgress
 */
async function download(files, onProgress) {
  const cache = await caches.open(CACHE);
  const missing = await missingOf(files);
  const total = missing.reduce((sum, address) => sum + files[address], 1);
  let done = 0;
  /** @param {string} address */
  const store = async (address) => {
    // Pyodide outlasts the site's releases.
    const earlier = address in RELEASE.pyodide && (await caches.match(address, { ignoreVary: true }));
    const response = earlier || (await fetchToKeep(address));
    const counter = new WritableStream({
      write(chunk) {
        done += chunk.length;
        onProgress(Math.min(done / total, 1));
      },
    });
    await Promise.all([cache.put(address, response.clone()), response.body?.pipeTo(counter)]);
  };
  const outcomes = await Promise.allSettled(missing.map(store));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/** @param {string} address */
async function fetchToKeep(address) {
  const language = new URL(address, location.origin).searchParams.get("language");
  const response = await fetch(address, {
    // With no cookie, the header alone chooses the language.
    credentials: language ? "omit" : "same-origin",
    headers: language ? { "Accept-Language": language } : {},
    cache: address in RELEASE.pyodide ? "no-store" : "default",
    redirect: "error",
  });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

/** @param {Record<string, number>} files */
async function missingOf(files) {
  const requests = await (await caches.open(CACHE)).keys();
  const held = new Set(requests.map(({ url }) => url.slice(location.origin.length)));
  return Object.keys(files).filter((address) => !held.has(address));
}

async function isWhole() {
  return (await missingOf(GAME)).length === 0;
}

/** @param {string} address */
function kept(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

/** @param {string} path */
async function keptPage(path) {
  return kept(addressOf(path, (await chosen("language")) || RELEASE.languages[0]));
}

/**
 * @param {string} path
 * @param {string} language
 */
function addressOf(path, language) {
  return `${path}?release=${RELEASE.name}&language=${language}`;
}

/** @param {"language" | "game"} name */
async function chosen(name) {
  return (await caches.match(`/${name}`, { cacheName: CHOICES }))?.text();
}

/**
 * @param {"language" | "game"} name
 * @param {string} value
 */
async function choose(name, value) {
  await (await caches.open(CHOICES)).put(`/${name}`, new Response(value));
}
