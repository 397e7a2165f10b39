/** Works out the result once for each object. The IR never changes, so a result holds for as long as its key lives. */
export function remembered<Key extends object, Result>(find: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => {
    if (!known.has(key)) known.set(key, find(key));
    return known.get(key) as Result;
  };
}
