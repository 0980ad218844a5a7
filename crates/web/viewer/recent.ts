/** Stores an entry in a cache that holds only the `most` entries that were stored last. */
export function keepRecent<K, V>(cache: Map<K, V>, key: K, value: V, most: number): void {
  // A Map keeps the order of insertion, so its first key is the one stored longest ago.
  cache.delete(key);
  cache.set(key, value);
  const [oldest = key] = cache.keys();
  if (cache.size > most) cache.delete(oldest);
}

/** Remembers what `make` gave for an object, for as long as that object lives. */
export function memoized<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const made = new WeakMap<K, V>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as V;
  };
}
