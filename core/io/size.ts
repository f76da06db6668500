export const KB = 1000;
export const MB = 1000 * KB;

/** A number of bytes as a message gives it: `900 bytes`, `24 kB`, `1.5 MB`. */
export function formatSize(bytes: number): string {
  if (bytes < KB) return `${bytes} bytes`;
  const [unit, size] = bytes < MB ? ['kB', KB] : ['MB', MB];
  return `${Number((bytes / size).toFixed(1))} ${unit}`;
}
