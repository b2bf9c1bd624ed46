/** Types for offline play. Nothing here is loaded by a browser. */
import type { ClientFrame, Config, ServerFrame } from "../js/protocol.js";

/** The one game that a browser keeps. rules_engine/offline.py writes the optional keys. */
export interface Saved {
  id: string;
  rules: { preset: string } & Record<string, string | number | boolean>;
  level: string;
  secret: string;
  hands?: unknown[][];
  is_over?: boolean;
}

export interface OfflineConfig extends Config {
  games: Record<string, { title: string; guide: string }>;
  names: string[];
  /** A bot's mean time over a move, in milliseconds. */
  pace: number;
  pyodide: string;
  engine: string;
  words: Record<string, string>;
}

export type Order =
  | { type: "load"; pyodide: string; engine: string }
  | { type: "open"; saved: Saved; names: string[]; words: Record<string, string> }
  | { type: "bot"; seed: number }
  | { type: "record" }
  | { type: "load_tools"; tools: string; language: string }
  | { type: "tool"; tool: string; query: string }
  | ClientFrame;

export interface Reply {
  frames?: ServerFrame[];
  is_bots_turn?: boolean;
  saved?: Saved;
  record?: object;
  html?: string;
  error?: string;
}

/** What a page asks of the service worker: note my language, and then do this about the game's files. */
export interface Wish {
  wish: "visit" | "check" | "keep" | "forget";
  language: string;
}

export type CopyState = "checking" | "downloading" | "ready" | "failed" | "absent" | "unsupported";

export interface Report {
  state: CopyState;
  share?: number;
}

/** What accounts/reach/pushing.py sends. */
export interface Pushed {
  title: string;
  text: string;
  path: string;
  tag: string;
}

export interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}

/** As much of a service worker's scope as is used. TypeScript cannot load its own types beside the DOM's. */
export interface ServiceScope {
  skipWaiting(): Promise<void>;
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(which: { type: "window" }): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(address: string): Promise<unknown>;
  };
  addEventListener(
    type: "push",
    listener: (event: LastingEvent & { data: { json(): Pushed } }) => void,
  ): void;
  addEventListener(
    type: "notificationclick",
    listener: (event: LastingEvent & { notification: Notification }) => void,
  ): void;
  addEventListener(type: "install" | "activate", listener: (event: LastingEvent) => void): void;
  addEventListener(type: "message", listener: (event: LastingEvent & MessageEvent<Wish>) => void): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
}

declare global {
  /** The site writes this above the service worker's script. Files are given as sizes by address. */
  const RELEASE: {
    name: string;
    languages: string[];
    icon: string;
    /** In development, static files change under the same address. */
    isEditable: boolean;
    pages: Record<"home" | "fallback" | "table" | "catalogue", string>;
    /** Each tool's page, with the kept page that stands in for it. */
    tools: Record<string, string>;
    fallback: Record<string, number>;
    table: Record<string, number>;
    pyodide: Record<string, number>;
  };
}
