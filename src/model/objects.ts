/** `{ ...base, ...more }`, for what runs on every line, file or session. V8 is several times slower to add to a spread. */
export const extended = <Base extends object, const More extends object>(base: Base, more: More): Base & More =>
  Object.assign({}, base, more);
