// Log rows and tool inputs are outside data: these take a field as the type expected, or as absent.
import { isObject, parseJson } from '../../model/json.ts';

export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isObject) : []);

export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const numberOf = (value: unknown): number | undefined => (Number.isFinite(value) ? Number(value) : undefined);

/** Some agents log a structure as JSON inside a string. */
export const unpacked = (value: unknown): unknown => (typeof value === 'string' ? parseJson(value) : value);

/** From an ISO date or from epoch milliseconds. */
export const timeOf = (value: unknown): number | undefined =>
  numberOf(typeof value === 'string' ? Date.parse(value) : value);

/** The text of a message's content, which is a string or a list of blocks. */
export const textOf = (content: unknown): string =>
  stringOf(content) ??
  listOf(content)
    .filter(({ type, text }) => stringOf(text) && /text$/i.test(stringOf(type) ?? ''))
    .map(({ text }) => text)
    .join('\n');
