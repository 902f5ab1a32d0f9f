// Loaded before the product. The `FAULT_AT`th operation that changes a file dies or fails; a write does half first.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { dirname } = require('node:path');

let left = Number(process.env.FAULT_AT);
for (const name of ['writeFileSync', 'appendFileSync', 'renameSync', 'unlinkSync', 'linkSync', 'symlinkSync']) {
  const real = fs[name];
  fs[name] = (target, data, ...rest) => {
    if (--left !== 0) return real(target, data, ...rest);
    fs.writeSync(1, 'struck');
    const canWrite = name.endsWith('FileSync') && (typeof target === 'number' || fs.existsSync(dirname(target)));
    if (canWrite) real(target, Buffer.from(data).subarray(0, Buffer.byteLength(data) >> 1), ...rest);
    if (process.env.FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  };
}
syncBuiltinESMExports();

const now = Date.now;
Date.now = () => now() + Number(process.env.CLOCK_AHEAD ?? 0);
