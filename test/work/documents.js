// JSON and Python documents that take random insertions and in-line changes, and parse after each.
// Each change carries a mark that names its author. `choices` are whole numbers that say where it goes.

const pick = (list, choice) => list[choice % list.length];

const objectsIn = (entries) => [
  entries,
  ...entries.flatMap(([, value]) => (Array.isArray(value) ? objectsIn(value) : [])),
];
const asObject = (entries) =>
  Object.fromEntries(entries.map(([key, value]) => [key, Array.isArray(value) ? asObject(value) : value]));

export class JsonDocument {
  static parse = JSON.parse;
  #entries = [
    ['name', 'shop'],
    ['scripts', [['build', 'tsc']]],
    ['dependencies', []],
    ['engines', [['node', '20']]],
  ];

  get text() {
    return `${JSON.stringify(asObject(this.#entries), null, 2)}\n`;
  }

  change(mark, number, [kind, place, position]) {
    const objects = objectsIn(this.#entries);
    const values = objects.flat().filter(([, value]) => !Array.isArray(value));
    const entries = pick(objects, place);
    const entry = kind % 4 === 1 ? [mark, [[`key${number}`, mark]]] : [`key${number}`, mark];
    if (kind % 4 === 0) pick(values, place)[1] = mark;
    else entries.splice(position % (entries.length + 1), 0, entry);
  }
}

const bodiesIn = (body) => [body, ...body.flatMap((node) => (node.body ? bodiesIn(node.body) : []))];
const render = (body, indent) =>
  body
    .map((node) =>
      node.body
        ? `${indent}${node.opens}:\n${render(node.body, `${indent}    `)}`
        : `${indent}${node.name} = "${node.value}"\n`,
    )
    .join('');

export class PythonDocument {
  /** Python's rules for blocks, which are all that these documents can break. */
  static parse(text) {
    const open = [{ indent: 0 }];
    let expectsBlock = false;
    for (const line of text.trimEnd().split('\n')) {
      const indent = line.search(/\S/);
      if (expectsBlock && indent <= open.at(-1).indent) throw new SyntaxError(`expected a block at ${line}`);
      if (expectsBlock) open.push({ indent });
      while (indent < open.at(-1).indent) open.pop();
      if (indent !== open.at(-1).indent) throw new SyntaxError(`unexpected indent at ${line}`);
      if (/^\s*elif/.test(line) && !/^\s*(el)?if/.test(open.at(-1).last)) throw new SyntaxError(`stray ${line}`);
      open.at(-1).last = line;
      expectsBlock = line.endsWith(':');
    }
    if (expectsBlock) throw new SyntaxError('expected a block at the end');
  }

  #body = [
    { name: 'rate', value: 'low' },
    {
      opens: 'def total()',
      body: [
        { name: 'sum', value: 'none' },
        { opens: 'if sum', body: [{ name: 'tax', value: 'some' }] },
      ],
    },
  ];

  get text() {
    return render(this.#body, '');
  }

  change(mark, number, [kind, place, position]) {
    const bodies = bodiesIn(this.#body);
    if (kind % 5 === 0) {
      pick(
        bodies.flat().filter(({ name }) => name),
        place,
      ).value = mark;
      return;
    }
    const body = pick(bodies, place);
    const index = position % (body.length + 1);
    const statement = { name: `name${number}`, value: mark };
    const followsIf = /^(el)?if/.test(body[index - 1]?.opens);
    const condition = followsIf ? `elif ${mark}` : `if ${mark}`;
    const opens = /^elif/.test(body[index]?.opens)
      ? condition
      : [undefined, undefined, condition, `def ${mark}()`][kind % 4];
    body.splice(index, 0, opens ? { opens, body: [statement] } : statement);
  }
}
