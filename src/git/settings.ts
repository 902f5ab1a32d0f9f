import type { Worktree } from '../model/worktree.ts';
import { fields, tryGit } from './run.ts';

/** Git's configuration as one command sees it. It is read at the first question. Keys ignore case. */
export class Settings {
  private stored?: Map<string, string>;

  constructor(
    private readonly worktree: Worktree,
    public overrides: Record<string, string>,
  ) {}

  get(key: string): string | undefined {
    return this.overrides[key.toLowerCase()] ?? this.read().get(key.toLowerCase());
  }

  isOn(key: string): boolean | undefined {
    const value = this.get(key);
    return value === undefined ? undefined : !/^(false|no|off|0|)$/i.test(value);
  }

  private read(): Map<string, string> {
    return (this.stored ??= new Map(
      fields(tryGit(this.worktree, ['config', '--list', '-z']) ?? '').map((row) => {
        const [key = '', ...lines] = row.split('\n');
        return [key.toLowerCase(), lines.length > 0 ? lines.join('\n') : 'true'];
      }),
    ));
  }
}
