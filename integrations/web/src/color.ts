/** Colours as games write them. Here they are red, green, blue and alpha from 0 to 1. */

const HEX = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const RGB = /^rgba?\(\s*([\d.]+)[\s,]+([\d.]+)[\s,]+([\d.]+)(?:[\s,/]+([\d.]+))?\s*\)$/i;

const byte = (share: number | undefined): number => Math.round((share ?? 1) * 255);

/** Reads `#f80`, `#ff880080`, `rgb(255, 136, 0)` and the like. It gives alpha only if that is there. */
export function parseColor(text: string): number[] | undefined {
  const hex = HEX.exec(text)?.[1];
  if (hex) {
    const pairs = (hex.length > 4 ? hex : hex.replace(/./g, "$&$&")).match(/../g) ?? [];
    return pairs.map((pair) => parseInt(pair, 16) / 255);
  }
  const [, red, green, blue, alpha] = RGB.exec(text) ?? [];
  if (!red) return undefined;
  const color = [red, green, blue].map((part) => Number(part) / 255);
  return alpha ? [...color, Number(alpha)] : color;
}

/** Reads `0xff8800`, or a text as `parseColor` does. */
export function readColor(value: unknown): number[] | undefined {
  if (!Number.isFinite(value)) return parseColor(String(value));
  return [16, 8, 0].map((shift) => (((value as number) >> shift) & 255) / 255);
}

export const packColor = ([red, green, blue]: readonly number[]): number =>
  (byte(red) << 16) | (byte(green) << 8) | byte(blue);

/** `#rrggbb`, or `#rrggbbaa` if it is not opaque. */
export function formatColor(color: readonly number[]): string {
  const bytes = color.map(byte).filter((part, index) => index < 3 || part < 255);
  return `#${bytes.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}
