/** For what runs on every row of a log. V8's own `flatMap` takes several times as long. */
export function flatMap<From, To>(items: From[], map: (item: From) => To[]): To[] {
  const all: To[] = [];
  for (const item of items) for (const one of map(item)) all.push(one);
  return all;
}

export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
