/**
 * WebAssembly's promise integration, where the browser has it. With it a busy worker can pause and hear "stop".
 * Shared memory would do too, but needs headers that a file or a course site cannot set.
 */

interface Suspension {
  Suspending: new (imported: unknown) => WebAssembly.ImportValue;
  promising(exported: () => void): () => Promise<void>;
}

export const suspension =
  typeof WebAssembly === "object" && "Suspending" in WebAssembly ? (WebAssembly as unknown as Suspension) : undefined;
