// A file's bytes as text, in UTF-8 or in an encoding that the visitor chooses.

/** The encodings on offer, by the labels that `TextDecoder` knows. */
export const ENCODINGS: Record<string, string> = {
  "windows-1252": "Windows-1252, Western",
  "utf-16le": "UTF-16",
  "utf-16be": "UTF-16, big-endian",
  "windows-1250": "Windows-1250, Central European",
  "windows-1251": "Windows-1251, Cyrillic",
  macintosh: "Mac Roman",
  shift_jis: "Shift JIS, Japanese",
  gb18030: "GB 18030, Chinese",
};

export class WrongEncoding extends Error {}

export function decode(bytes: ArrayBuffer, encoding: string): string {
  const refusal = new WrongEncoding(`it is not ${encoding.toUpperCase()} text`);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refusal;
  }
  // No table holds a NUL. UTF-16 that is read byte by byte has one beside each Latin letter.
  if (text.includes("\0")) throw refusal;
  return text;
}
