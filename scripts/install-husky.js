// `prepare` also runs for `npm pack` and for an install from a git URL, where this repository's hooks have no place.
if (['install', 'ci'].includes(process.env.npm_command) && !process.env.CI) {
  const { default: husky } = await import('husky');
  husky();
}
