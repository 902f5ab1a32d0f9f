import type { Register } from '../command.ts';

export const mcp: Register = (program) =>
  program
    .command('mcp')
    .description('serve the cross-session tools over MCP, on standard input and output')
    // The SDK takes longer to load than any other command takes to run.
    .action(async () => (await import('../../mcp/server.ts')).serve());
