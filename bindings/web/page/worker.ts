/** Runs the WebAssembly module, one request at a time. src/host.rs is the other side. */

import type { FromWorker, Reply, ToWorker } from "./protocol";
import { suspension } from "./suspension";

interface Exports {
  memory: WebAssembly.Memory;
  reserve: (length: number) => number;
  run: () => void;
}

const GO_ON = 0;
const OUT_OF_TIME = 1;
const CANCEL = 2;
const PAUSE_EVERY_MS = 100;

let loading: Promise<Exports>;
let wasm: Exports;
let job = { deadline: 0, nextPause: 0, isCancelled: false };

function send(message: FromWorker): void {
  postMessage(message);
}

function textAt(pointer: number, length: number): string {
  return new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, pointer, length));
}

function progress(stage: number, length: number, done: number, total: number): number | Promise<number> {
  const now = performance.now();
  if (job.isCancelled) return CANCEL;
  if (now > job.deadline) return OUT_OF_TIME;
  if (now < job.nextPause) return GO_ON;
  job.nextPause = now + PAUSE_EVERY_MS;
  send({ progress: { stage: textAt(stage, length), done, total } });
  if (!suspension) return GO_ON;
  // Messages arrive only during a pause.
  return new Promise((resume) => setTimeout(() => resume(job.isCancelled ? CANCEL : GO_ON)));
}

function reply(json: number, length: number): void {
  send({ reply: JSON.parse(textAt(json, length)) as Reply<unknown> });
}

async function instantiate(module: WebAssembly.Module): Promise<Exports> {
  const host = { progress: suspension ? new suspension.Suspending(progress) : progress, reply };
  return (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;
}

async function answer(request: object, seconds: number): Promise<void> {
  const now = performance.now();
  job = { deadline: now + 1000 * seconds, nextPause: now + PAUSE_EVERY_MS, isCancelled: false };
  try {
    wasm = await loading;
    const json = JSON.stringify(request, (_, value: unknown) => (value instanceof Uint8Array ? [...value] : value));
    const bytes = new TextEncoder().encode(json);
    const pointer = wasm.reserve(bytes.length);
    new Uint8Array(wasm.memory.buffer).set(bytes, pointer);
    if (suspension) await suspension.promising(wasm.run)();
    else wasm.run();
  } catch (error) {
    send({ crash: /stack|recursion/i.test(String(error)) ? "stack" : "other" });
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if (data === "stop") job.isCancelled = true;
  else if ("module" in data) loading = instantiate(data.module);
  else void answer(data.request, data.seconds);
};
