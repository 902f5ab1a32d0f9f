// A guarded repository in a scratch home, with live sessions that have uncommitted work, and no watcher.
import { join } from 'node:path';
import { changeLine, sourceFiles } from './files.js';
import { fillLog, HOUR, writeOldLogs } from './logs.js';
import { SAMPLE_FORMATS } from './source.js';

const MEGABYTE = 1 << 20;

export const SIZES = {
  standard: { files: 5000, sessions: 10, longestLogMegabytes: 2, oldLogs: 2000, changedFiles: 50 },
  large: { files: 50_000, sessions: 100, longestLogMegabytes: 200, oldLogs: 20_000, changedFiles: 5000 },
};

export async function buildWorkload(stage, size) {
  stage.env.CROSS_SESSION_BOARD = join(stage.folder, 'board.jsonl');
  await stage.build(sourceFiles(size.files));

  async function must(command) {
    const { status, output } = await stage.run(`set -e; ${command}`);
    if (status !== 0) throw new Error(`\`${command}\` exited with ${status}: ${output}`);
    return output.trim();
  }
  // Packed, as after a clone. Files written in the same second as the index would be read again by every status.
  await must('git gc -q; sleep 1; git status --short');

  let picked = 0;
  const pickFile = () => (picked = (picked + 37) % size.files);
  writeOldLogs(stage, size.oldLogs, pickFile);

  const actors = [];
  for (let index = 0; index < size.sessions; index++) {
    const actor = await stage.enter(SAMPLE_FORMATS[index % 2], { startedAt: new Date(Date.now() - 3 * HOUR) });
    fillLog(actor, (index === 1 ? size.longestLogMegabytes : 2) * MEGABYTE, pickFile);
    actors.push(actor);
  }
  await must('elbowroom init --no-watch');

  let used = 0;
  while (used < size.changedFiles) changeLine(actors[used % actors.length], used++, 20);
  // Unlike a gate, this has no time limit, so the cache is warm afterwards.
  await must('elbowroom status --json >/dev/null');
  const [caller, peer] = actors;
  return { stage, size, caller, peer, must, shim: await must('elbowroom shim'), untouchedFile: () => used++ };
}
