// On Windows only the logs are read. PowerShell lists the processes, but shows neither their folders nor their variables.
import { win32 } from 'node:path';
import { isObject, parseJson } from '../model/json.ts';
import { type ListedProcess, listedProcesses, outputOf } from './process-list.ts';
import { environment } from './scope.ts';
import type { System } from './system.ts';

const LIST_SCRIPT = [
  '[Console]::OutputEncoding = [Text.Encoding]::UTF8;',
  'Get-CimInstance Win32_Process | Where-Object CreationDate',
  "| Select-Object ProcessId, ParentProcessId, CommandLine, @{n='Start'; e={[string]$_.CreationDate.ToFileTimeUtc()}}",
  '| ConvertTo-Json -Compress',
].join(' ');

/** A FILETIME counts tenths of a microsecond from 1601. */
const startTime = (start: string): number => parseInt(start) / 10_000 + Date.UTC(1601, 0);

/** Agents write `C:\a`, `c:/a`, `\\?\C:\a`, `/c/a`, `/mnt/c/a` or `/cygdrive/c/a`. All become `C:/a`, as git prints it. */
const spell = (path: string): string =>
  path
    .replaceAll('\\', '/')
    .replace(/^\/\/\?\/UNC\//i, '//')
    .replace(/^\/\/\?\//, '')
    .replace(/^(?:\/mnt|\/cygdrive)?\/([a-z])(?:\/|$)/i, '$1:/')
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());

function list(): ListedProcess[] {
  const output = outputOf('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', LIST_SCRIPT], environment());
  const parsed = parseJson(output?.trim());
  const rows = Array.isArray(parsed) ? parsed.filter(isObject) : [];
  const starts = new Map(rows.map(({ ProcessId, Start }) => [ProcessId, Number(Start)]));
  return rows.map(({ ProcessId, ParentProcessId, CommandLine, Start }) => {
    const commandLine = typeof CommandLine === 'string' ? CommandLine : '';
    // The id of a parent that has ended may have gone to a newer process.
    const hasParent = (starts.get(ParentProcessId) ?? Infinity) <= Number(Start);
    return {
      pid: Number(ProcessId),
      parent: hasParent ? Number(ParentProcessId) : 0,
      start: String(Start),
      commandLine,
      argv: [/^"(.*?)"/.exec(commandLine)?.[1] ?? commandLine.split(' ', 1).join()],
    };
  });
}

export const windows: System = {
  name: 'windows',
  hasGates: false,
  watchesRecursively: true,
  showsArguments: false,
  homeVariable: 'USERPROFILE',
  paths: { rules: win32, spell, key: (path) => spell(path).toLowerCase() },
  processes: {
    ...listedProcesses(list, startTime),
    folders: () => new Map(),
    variables: () => [],
    holders: () => undefined,
  },
};
