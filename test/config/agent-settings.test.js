import { expect, test } from 'vitest';
import { checkJson } from '../../src/agents/settings/json.ts';

test.each([
  ['{\n  "model": "x",\n\n}\n', 'a trailing comma in line 2'],
  ['{\r\n  "allow": [\r\n    "a",\r\n  ]\r\n}', 'a trailing comma in line 3'],
  ['{\n  "model": "x"\n  "theme": "dark"\n}', 'comma expected in line 3'],
  ['```json\n{}\n```', 'invalid symbol in line 1'],
])("an agent's settings %j are refused in plain words", (text, message) => {
  expect(() => checkJson(text)).toThrow(message);
});
