import { extname, relative } from 'node:path';
import type { PublicExplorerSync } from 'cosmiconfig';
import type * as Jsonc from 'jsonc-parser';
import type * as Yaml from 'yaml';
import { messageOf } from '../model/failure.ts';
import { lazy } from '../platform/lazy.ts';
import { problemIn } from './problem.ts';
import type { Source } from './sources.ts';

/** Comments and trailing commas are allowed. */
function parseJson(text: string): unknown {
  const { parse, printParseErrorCode } = lazy<typeof Jsonc>('jsonc-parser');
  const errors: Jsonc.ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return value;
  const reason = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  const line = text.slice(0, errors[0].offset).split('\n').length;
  throw new Error(`it is not valid JSON: ${reason.toLowerCase()} at line ${line}.`);
}

function parseYaml(text: string): unknown {
  try {
    return lazy<typeof Yaml>('yaml').parse(text, { logLevel: 'error' }) ?? undefined;
  } catch (error) {
    throw new Error(`it is not valid YAML: ${messageOf(error).replace(/:?\n.*/s, '')}.`, { cause: error });
  }
}

function parse(file: string, text: string): unknown {
  const extension = extname(file);
  if (extension === '.json' || (extension === '' && /^\s*(\/[/*]|\{\s*["/])/.test(text))) return parseJson(text);
  if (['', '.yaml', '.yml'].includes(extension)) return parseYaml(text);
  throw new Error('configuration is never run as code. Write it as JSON or YAML.');
}

/** The first of the sources that sets anything, not yet checked. */
export function search(folder: string, sources: Source[]): { file: string; value: unknown } | undefined {
  const load = (file: string): unknown => {
    try {
      const value = parse(file, sources.find(({ place }) => place === relative(folder, file))?.text ?? '');
      // cosmiconfig would follow this to any path.
      if (Object.hasOwn(Object(value), '$import')) throw new Error('"$import" is not supported.');
      return value;
    } catch (error) {
      throw problemIn(file, messageOf(error));
    }
  };
  // Not `cosmiconfigSync()`: that factory runs the current folder's .config/config.js before it reads its options.
  const { ExplorerSync: Explorer } = lazy<{ ExplorerSync: new (options: object) => PublicExplorerSync }>(
    'cosmiconfig/dist/ExplorerSync.js',
  );
  const found = new Explorer({
    moduleName: 'elbowroom',
    searchPlaces: sources.map(({ place }) => place),
    searchStrategy: 'none',
    ignoreEmptySearchPlaces: true,
    loaders: { default: load },
    transform: (result: unknown) => result,
  }).search(folder);
  return found ? { file: found.filepath, value: found.config } : undefined;
}
