/** What bundle.js has put into the document. */

import loadDecoder, { decompress } from "brotli-dec-wasm/web";

export function embedded(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

function bytes(id: string): Uint8Array {
  const binary = atob(embedded(id));
  const decoded = new Uint8Array(binary.length);
  for (let k = 0; k < binary.length; k++) decoded[k] = binary.charCodeAt(k);
  return decoded;
}

/** The solver. It fails in a browser that is too old, or that has WebAssembly turned off. */
export async function compiledModule(): Promise<WebAssembly.Module> {
  await loadDecoder({ module_or_path: bytes("decoder").slice() });
  return WebAssembly.compile(decompress(bytes("wasm")).slice());
}
