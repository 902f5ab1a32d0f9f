const { imul } = Math;

const hex = (half: number): string => (half >>> 0).toString(16).padStart(8, '0');

/** A short, stable file name for any text. Not cryptographic: loading `node:crypto` would slow every gate. */
export function keyOf(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    low = imul(low ^ text.charCodeAt(index), 0x01000193);
    high = imul((high << 13) | (high >>> 19), 0x85ebca6b) ^ low;
  }
  return hex(high) + hex(low);
}
