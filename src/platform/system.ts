// All that differs between operating systems. Each system is one file that fills in this interface.
import type { PlatformPath } from 'node:path';
import type { ProcessRef } from '../model/session.ts';
import { linux } from './linux.ts';
import { macos } from './macos.ts';
import { windows } from './windows.ts';

export interface CommandLine {
  /** The program and its arguments. Only the program on a system that does not show arguments one by one. */
  argv: string[];
  /** The program and its arguments, joined by spaces. */
  commandLine: string;
}

export interface ProcessInfo extends CommandLine {
  pid: number;
  parent: number;
  start?: string;
}

export interface Processes {
  /** False if they cannot be listed. That one of them is not found then proves nothing. */
  canBeListed(): boolean;
  /** Undefined for a zombie too. */
  info(pid: number): ProcessInfo | undefined;
  all(isWanted: (command: CommandLine) => boolean): ProcessInfo[];
  ref(pid: number): ProcessRef | undefined;
  /** Undefined if that cannot be told from here. */
  isRunning(ref: ProcessRef): boolean | undefined;
  /** Turns the system's own form of a start time into epoch milliseconds, or NaN. */
  startTime(start: string): number;
  /** The working folders of those processes for which they can be read. */
  folders(pids: number[]): Map<number, string>;
  /** The `NAME=value` pairs that a process was started with, or none if they cannot be read. */
  variables(pid: number): string[];
  /** The process that holds each of these lock files. Only those whose command line matches need be asked. */
  holders(paths: string[], program: RegExp): Map<string, number> | undefined;
}

export interface Paths {
  rules: PlatformPath;
  /** Our one way of writing a path that came from an agent, from git or from the system. */
  spell(path: string): string;
  /** Equal for all the names that the usual file system takes for the same file. */
  key(path: string): string;
}

export interface System {
  name: 'linux' | 'macos' | 'windows';
  /** False where the hooks, the shim and the watcher cannot run, so that only the logs can be read. */
  hasGates: boolean;
  /** Whether a tree must be covered by one recursive watch, and not by one watch for each folder. */
  watchesRecursively: boolean;
  /** Whether `argv` holds the arguments of another process. */
  showsArguments: boolean;
  homeVariable: string;
  paths: Paths;
  processes: Processes;
}

export function system(): System {
  if (process.platform === 'darwin') return macos;
  return process.platform === 'win32' ? windows : linux;
}
