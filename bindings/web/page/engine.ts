/** The page's side of a worker: a queue of requests, each of which can be stopped. */

import { embedded } from "./embedded";
import type { Calls, Failure, FromWorker, Progress, Reply, ToWorker } from "./protocol";
import { suspension } from "./suspension";

/** Work ends by itself after this long, unless the user asks for more. */
export const SECONDS = 10;
export const LONGER_SECONDS = 600;
/** How long a stopped worker may take to write what it has found. */
const GRACE_MS = 4000;
/** How long to wait for work whose result nobody wants, before starting a new worker. */
const ABANDON_MS = 250;
const REDO_SECONDS = 2;

const CRASHES = {
  stack: "this game needs more stack than the browser gives",
  other: "the solver ran out of memory, or failed",
};

interface Job {
  request: object;
  seconds: number;
  settle(reply: Reply<unknown>): void;
}

function stopped(message: string): Reply<never> {
  return { error: { message, help: [], stopped: true } };
}

let workerUrl: string | undefined;

export class Engine {
  /** Called when a request starts and as it goes on, and with null when nothing is left to do. */
  onProgress: (progress: Progress | null) => void = () => undefined;

  private worker: Worker | undefined;
  private readonly waiting: Job[] = [];
  private running: { job: Job; started: number; watchdog: number } | undefined;

  constructor(private readonly module: WebAssembly.Module) {
    this.worker = this.spawn();
  }

  ask<K extends keyof Calls>(ask: K, details: Calls[K][0], seconds = SECONDS): Promise<Reply<Calls[K][1]>> {
    const reply = new Promise<Reply<unknown>>((settle) => {
      this.waiting.push({ request: { ask, ...details }, seconds, settle });
    });
    this.advance();
    return reply as Promise<Reply<Calls[K][1]>>;
  }

  /** Ends the running request, which replies with what it has found. */
  stop(): void {
    if (suspension || !this.running) {
      this.interrupt(GRACE_MS);
      return;
    }
    // This worker cannot hear, so a new one does the first moments of the work again, to have something to show.
    const { job, started } = this.running;
    const seconds = Math.min((performance.now() - started) / 1000, REDO_SECONDS);
    this.waiting.unshift({ ...job, seconds });
    job.settle = (): void => undefined;
    this.restart(stopped("the run was interrupted"));
  }

  /** Ends every request as soon as possible. */
  abandon(): void {
    for (const job of this.waiting.splice(0)) job.settle(stopped("the run was interrupted"));
    this.interrupt(ABANDON_MS);
  }

  private interrupt(patience: number): void {
    if (!this.running) return;
    this.worker?.postMessage("stop" satisfies ToWorker);
    const { job } = this.running;
    this.restartAfter(patience, job, "the run was interrupted");
  }

  private restartAfter(milliseconds: number, job: Job, reason: string): number {
    return window.setTimeout(() => {
      if (this.running?.job === job) this.restart(stopped(reason));
    }, milliseconds);
  }

  private spawn(): Worker {
    workerUrl ??= URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
    const worker = new Worker(workerUrl);
    worker.postMessage({ module: this.module } satisfies ToWorker);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if (worker !== this.worker) return;
      if ("progress" in data) this.onProgress(data.progress);
      else if ("reply" in data) this.finish(data.reply);
      else this.crash(data.crash);
    };
    worker.onerror = (): void => {
      if (worker === this.worker) this.crash("other");
    };
    return worker;
  }

  private crash(cause: keyof typeof CRASHES): void {
    const help = ["the page still works: try a smaller game, or the nashmex program, which has more room"];
    const error: Failure = { message: CRASHES[cause], help };
    this.restart({ error });
  }

  /** After a trap the module's memory cannot be trusted, so the next request gets a new worker. */
  private restart(reply: Reply<unknown>): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish(reply);
  }

  private advance(): void {
    const job = this.running ? undefined : this.waiting.shift();
    if (!job) return;
    const watchdog = this.restartAfter(1000 * job.seconds + GRACE_MS, job, "the time limit was reached");
    this.running = { job, started: performance.now(), watchdog };
    this.worker ??= this.spawn();
    this.worker.postMessage({ request: job.request, seconds: job.seconds } satisfies ToWorker);
    this.onProgress({ stage: "", done: 0, total: 0 });
  }

  private finish(reply: Reply<unknown>): void {
    if (!this.running) return;
    const { job, watchdog } = this.running;
    this.running = undefined;
    clearTimeout(watchdog);
    this.onProgress(null);
    job.settle(reply);
    this.advance();
  }
}
