// Hides what differs from run to run, so that a test can compare a command's whole output.

const VARYING = [
  [/(?<=elbowroom allow )\w+/g, '<id>'],
  [/\b\d+[smhd] ago\b/g, '<age>'],
  [/\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?Z?/g, '<time>'],
  [/\b\d{13}(\.\d+)?\b/g, '<time>'],
  [/\b[\da-f]{7,64}\b/g, '<hash>'],
  [/(?<=\bpid"?:? )\d+/g, '<pid>'],
  // The width of a column follows the text that was hidden.
  [/(?<=\S) {2,}/g, '  '],
];

/** `<pi>` for the first pi session, `<pi 2>` for the second. */
function labelOf(session, sessions) {
  const number = sessions.filter(({ agent }) => agent === session.agent).indexOf(session) + 1;
  return number === 1 ? `<${session.agent}>` : `<${session.agent} ${number}>`;
}

/** A short id is eight characters or more from the start of the id, or from the end of a prefix such as `ses_`. */
function maskSessionIds(text, sessions) {
  return text.replace(/[\w-]{8,}/g, (word) => {
    const session = sessions.find(({ id }) => id === word || id.replace(/^(ses_|session-)/, '').startsWith(word));
    return session ? labelOf(session, sessions) : word;
  });
}

export function mask(text, { dir, packageDir, sessions }) {
  const withoutPaths = text.replaceAll(dir, '<world>').replaceAll(packageDir, '<package>');
  return VARYING.reduce(
    (rest, [pattern, label]) => rest.replace(pattern, label),
    maskSessionIds(withoutPaths, sessions),
  );
}
