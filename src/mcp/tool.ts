import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { Failure, messageOf } from '../model/failure.ts';
import { printable } from '../model/text.ts';
import type { Need } from '../queries/open.ts';
import type { Viewer } from '../queries/viewer.ts';
import { viewerOfCall } from './caller.ts';

/** Offers one tool. `gone` fires when the client has closed the connection. */
export type Tool = (server: McpServer, gone: AbortSignal) => void;

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  input: Shape;
  /** Clients may run such a tool without asking. */
  readOnly?: boolean;
  need?(args: z.output<z.ZodObject<Shape>>): Need;
  run(viewer: Viewer, args: z.output<z.ZodObject<Shape>>, signal: AbortSignal): string | Promise<string>;
}

/** agent-cross-session-mcp declares its counts as numbers, so a fraction is rounded and not refused. */
export const count = (fallback: number, description: string): z.ZodType<number> =>
  z
    .number()
    .default(fallback)
    .describe(description)
    .transform((value) => Math.max(1, Math.floor(value)));

export const minutes = (fallback: number): z.ZodType<number> =>
  z.number().default(fallback).describe('Only what was active within this many minutes.');

const textResult = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

function errorResult(error: unknown): CallToolResult {
  const lines = [`elbowroom: error: ${messageOf(error)}`, ...(error instanceof Failure ? error.hints : [])];
  return { ...textResult(lines.map(printable).join('\n')), isError: true };
}

export function defineTool<Shape extends z.ZodRawShape>(definition: Definition<Shape>): Tool {
  const { name, description, input, readOnly = false, need, run } = definition;
  const inputSchema: z.ZodObject = z.strictObject(input);
  const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
  return (server, gone) => {
    server.registerTool(
      name,
      { description, inputSchema, annotations },
      async (checked, { mcpReq: { _meta, signal } }) => {
        const args = checked as Parameters<typeof run>[1];
        try {
          const viewer = await viewerOfCall({ tool: name, meta: _meta ?? {} }, need?.(args));
          return textResult(await run(viewer, args, AbortSignal.any([signal, gone])));
        } catch (error) {
          return errorResult(error);
        }
      },
    );
  };
}
