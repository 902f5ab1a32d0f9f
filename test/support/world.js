// A scratch home and a small real repository, with the built package on PATH.
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { inject } from 'vitest';
import { mask } from './masks.js';

export { numbered } from './shop.js';

const INIT = {
  git: '--no-agents --no-watch',
  shim: '--no-agents --no-watch',
  hooks: '--no-watch',
  watch: '--no-agents',
  full: '',
};

export class World {
  dir = realpathSync(mkdtempSync(join(tmpdir(), 'elbowroom-test-')));
  home = join(this.dir, 'home');
  root = join(this.dir, 'shop');
  packageDir = inject('packageDir');
  /** Run, last first, when the test ends. */
  cleanups = [];
  /** The stand-in sessions, in the order of their starts. */
  sessions = [];
  env = {
    HOME: this.home,
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_EDITOR: 'true',
    PATH: `${this.packageDir}/bin:${process.env.PATH}`,
    ELBOWROOM_TEST_REAL_NODE: process.env.ELBOWROOM_TEST_REAL_NODE ?? '',
  };

  /** The shop, on `main`, with a `release` branch one commit ahead. */
  static async create() {
    const world = new World();
    // The copies have other inodes and times than the index has recorded.
    await world.must('cp -R "$TEMPLATE/." . && git -C shop update-index --refresh', {
      cwd: '..',
      env: { TEMPLATE: inject('shopDir') },
    });
    return world;
  }

  /** From now on, each gate and command starts a Node of its own from `dist`. Call it before starting sessions. */
  useRealNode() {
    this.env.ELBOWROOM_TEST_REAL_NODE = '1';
  }

  /** Installs the guard. `git`: git hooks. `shim`, `hooks` (of agents) and `watch` add one gate each; `full` is plain `init`. */
  async guard(setup = 'git') {
    this.setup = setup;
    await this.must(`elbowroom init ${INIT[setup]}`);
    if (setup === 'shim') this.env.PATH = `${(await this.must('elbowroom shim')).trim()}:${this.env.PATH}`;
    if (setup === 'watch' || setup === 'full') this.cleanups.push(() => this.sh('elbowroom watch stop'));
  }

  /** Runs shell text as the person at the keyboard. `told` is both streams. */
  sh(command, { cwd = '.', env, input } = {}) {
    const stdio = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'];
    const child = spawn('bash', ['-c', command], { cwd: this.path(cwd), env: { ...this.env, ...env }, stdio });
    child.stdin?.on('error', () => {}).end(input);
    const result = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (result[name] += text));
    return new Promise((done, fail) => {
      child.on('error', fail).on('close', (status) => done({ ...result, status, told: result.stdout + result.stderr }));
    });
  }

  async must(command, options) {
    const { status, stdout, told } = await this.sh(`set -e; ${command}`, options);
    if (status !== 0) throw new Error(`\`${command}\` exited with ${status}: ${told}`);
    return stdout;
  }

  async json(command, options) {
    return JSON.parse(await this.must(`elbowroom ${command} --json`, options));
  }

  /** A command's exit status and whole output, without the ids, times and paths of this run. */
  shown({ status, told }) {
    return mask(`exit ${status}\n${told}`, this);
  }

  path = (path) => resolve(this.root, path);

  put(path, content, mode) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), content, { mode });
  }

  text = (path) => (existsSync(this.path(path)) ? readFileSync(this.path(path), 'utf8') : '');

  async isCommitted(mark, cwd) {
    return (await this.sh(`git grep -qF -e '${mark}' HEAD`, { cwd })).status === 0;
  }

  async destroy() {
    for (const cleanup of this.cleanups.reverse())
      await Promise.resolve()
        .then(cleanup)
        .catch(() => {});
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The commands that a message offers. */
export const offered = (told) => [...told.matchAll(/^ +\$ (.+)$/gm)].map((match) => match[1]);
