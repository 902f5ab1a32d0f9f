// A scratch home and repository. Nothing of the user's is read: the environment is made from nothing.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { SampleFormat } from '../../agents/sample-format.ts';
import { replaceFile } from '../../files/write.ts';
import { plainEnvironment } from '../../git/environment.ts';
import { realPath } from '../../platform/paths.ts';
import { packageDir } from '../../platform/places.ts';
import { gitIn } from '../git-client.ts';
import { shWord } from '../../files/template.ts';
import { Actor, type Outcome } from './actor.ts';

/** No maintenance, which would go on in the background after the clean-up. */
const GIT_SETTINGS = `[user]
\tname = Demo
\temail = demo@example.com
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

export class Stage {
  readonly folder = realPath(mkdtempSync(join(tmpdir(), 'elbowroom-demo-')));
  readonly home = join(this.folder, 'home');
  readonly root = join(this.folder, 'shop');
  readonly env: NodeJS.ProcessEnv = {
    HOME: this.home,
    PATH: [join(this.folder, 'bin'), plainEnvironment().PATH].join(':'),
    GIT_CONFIG_NOSYSTEM: '1',
  };
  private readonly actors: Actor[] = [];

  /** Commits the files to `main`, and makes a `release` branch. */
  async build(files: Record<string, string>): Promise<void> {
    const program = [process.execPath, join(packageDir(), 'dist/cli.js')].map(shWord).join(' ');
    replaceFile(join(this.folder, 'bin/elbowroom'), `#!/bin/sh\nexec ${program} "$@"\n`, 0o700);
    replaceFile(join(this.home, '.gitconfig'), GIT_SETTINGS);
    for (const [path, content] of Object.entries(files)) replaceFile(join(this.root, path), content);
    await gitIn(this.root, this.env).init(['-b', 'main']).add('.').commit('Start the shop').branch(['release']);
  }

  /** Runs shell text as the person at the keyboard. */
  async run(command: string): Promise<Outcome> {
    const options = { cwd: this.root, env: this.env, detached: true };
    const child = spawn('sh', ['-c', `exec 2>&1\n${command}`], { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
    const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
    return { status: child.exitCode, output };
  }

  async enter(format: SampleFormat, { cwd = this.root, startedAt = new Date() } = {}): Promise<Actor> {
    const actor = await Actor.start(format, { home: this.home, cwd, env: this.env, startedAt });
    this.actors.push(actor);
    return actor;
  }

  async clear(): Promise<void> {
    try {
      await this.run('elbowroom watch stop');
    } finally {
      for (const actor of this.actors) actor.stop();
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}
