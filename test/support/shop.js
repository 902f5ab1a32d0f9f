// The small repository in which every test starts. It is made once per run, and each world copies it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const numbered = (name) =>
  Array.from({ length: 20 }, (_, i) => `export const ${name}${i + 1} = ${i + 1};\n`).join('');

const FILES = {
  'home/.gitconfig': '[user]\n\tname = Demo\n\temail = demo@example.com\n',
  'shop/src/cart.js': numbered('cart'),
  'shop/src/tax.js': numbered('tax'),
  'shop/src/config.js': 'export const currency = "USD";\n',
  'shop/README.md': '# Shop\n',
  'shop/.gitignore': 'dist/\nnode_modules/\n',
};

const HISTORY = `git init -qb main && rm -f .git/hooks/*.sample
  git add -A && git commit -qm 'Start the shop'
  git switch -qc release && echo Released. >> README.md && git commit -qam 'Mark the release'
  git switch -q main`;

/** Fills the folder with a home, and the shop on `main` with a `release` branch one commit ahead. */
export function makeShop(folder) {
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const env = { PATH: process.env.PATH, HOME: join(folder, 'home'), GIT_CONFIG_NOSYSTEM: '1' };
  execFileSync('sh', ['-ec', HISTORY], { cwd: join(folder, 'shop'), env });
}
