/** Files from the user's disk. */

import type { Upload } from "./protocol";

/** One byte past the library's limit, which then refuses the file in its own words. */
const MOST_BYTES = (16 << 20) + 1;

/** An encoding is never guessed, since a short file in one is often valid in another. */
export const ENCODINGS = {
  "": "Unicode",
  gbk: "Chinese, simplified (GBK)",
  big5: "Chinese, traditional (Big5)",
  shift_jis: "Japanese (Shift JIS)",
  "euc-kr": "Korean (EUC-KR)",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
};

export async function upload(file: File): Promise<Upload> {
  return { name: file.name, bytes: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()) };
}

/** Calls `open` with a file that is dropped anywhere on the page, except into a dialog's own fields. */
export function acceptDrops(open: (file: File) => void): void {
  const isOurs = (event: DragEvent): boolean =>
    (event.dataTransfer?.types.includes("Files") ?? false) && !document.querySelector("dialog[open]");
  document.addEventListener("dragover", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => {
    document.body.classList.remove("dropping");
  });
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file || !isOurs(event)) return;
    event.preventDefault();
    open(file);
  });
}
