// Reads the files that a player opens.

import { html } from './dom.js';

const MAX_FILE_BYTES = 20 << 20; // In base 64, it still fits in a request.

/**
 * @param {File} file
 * @param {(reader: FileReader) => void} begin
 * @returns {Promise<string>}
 */
function read(file, begin) {
  if (file.size > MAX_FILE_BYTES) return Promise.reject(new Error(`${file.name} is larger than 20 MiB.`));
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    begin(reader);
  });
}

/**
 * As the solver reads a file: by its byte order mark, or as UTF-8, or failing that as Windows-1252.
 * @param {File} file
 */
export async function readText(file) {
  const text = await read(file, (reader) => reader.readAsText(file));
  if (text.includes('\0')) throw new Error(`${file.name} is not text. Save it as UTF-8.`);
  return text.includes('\uFFFD') ? read(file, (reader) => reader.readAsText(file, 'windows-1252')) : text;
}

/** @param {File} file */
export async function readBase64(file) {
  const url = await read(file, (reader) => reader.readAsDataURL(file));
  return url.slice(url.lastIndexOf(',') + 1 || url.length);
}

/**
 * An unseen input, which the button opens.
 * @param {HTMLElement} button
 * @param {(file: File) => void} open
 */
export function filePicker(button, open) {
  const picker = html('input', { type: 'file', hidden: '' });
  button.onclick = () => picker.click();
  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    picker.value = '';
    if (file) open(file);
  });
  return picker;
}
