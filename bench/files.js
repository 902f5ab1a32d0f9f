export const fileName = (file) => `src/part${Math.floor(file / 20)}/file${file}.js`;

export const lineOf = (file, line) => `export const value${file}_${line} = ${line};`;

const contentOf = (file) => Array.from({ length: 40 }, (_, line) => `${lineOf(file, line + 1)}\n`).join('');

export const sourceFiles = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, file) => [fileName(file), contentOf(file)]));

export const changed = (text) => `${text} // changed`;

/** A session changes one line, and logs it. */
export function changeLine(actor, file, line, call) {
  actor.edit(fileName(file), lineOf(file, line), changed(lineOf(file, line)), call);
}
