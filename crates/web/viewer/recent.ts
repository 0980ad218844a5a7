/** Stores an entry in a cache that holds only the `most` entries that were stored last. */
export function keepRecent<K, V>(cache: Map<K, V>, key: K, value: V, most: number): void {
  // A Map keeps the order of insertion, so its first key is the one stored longest ago.
  cache.delete(key);
  cache.set(key, value);
  const [oldest = key] = cache.keys();
  if (cache.size > most) cache.delete(oldest);
}
