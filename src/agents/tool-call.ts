// The session that an MCP call's `_meta` names. Only one agent says it there.
export { threadInMeta as sessionInMeta } from './codex/tool-call.ts';
