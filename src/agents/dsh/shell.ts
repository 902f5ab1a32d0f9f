// The `minimal` preset has one shell for all its `bash` calls, and nothing records the folder that it is in.
import { folderAfter } from '../../shell/effects.ts';
import type { HookDialect } from '../hook-protocol.ts';
import { fieldsOf, unpacked } from '../reading/fields.ts';

export const SHELL_RESET = 'The persistent bash shell was reset';

/** Where the folder cannot be told, as after `cd "$(mktemp -d)"`, the one before is the best guess. */
export const folderAfterCommand = (folder: string, text: string): string => folderAfter(text, folder) ?? folder;

/** For such a shell, our plugin sends along the commands that may have moved it. */
export const dialect: HookDialect = {
  payload(given) {
    const { earlier_commands: earlier, cwd } = given;
    if (!Array.isArray(earlier) || typeof cwd !== 'string') return given;
    const workdir = earlier.map(String).reduce(folderAfterCommand, cwd);
    return { ...given, tool_input: { ...fieldsOf(unpacked(given.tool_input)), workdir } };
  },
};
