#!/bin/bash
# Stands in for `node` on the tests' PATH. It hands a gate or a command to a runner that has the program loaded, and
# anything else to the real Node. The hooks, git and this process's place among its ancestors all stay real.
node=(@NODE@) package=@PACKAGE@ port=@PORT@

program=
if [ "${1-}" -ef "$package/dist/gate.cjs" ]; then
  program=gate
elif [ "${1-}" -ef "$package/dist/cli.js" ] && [ -c /dev/stdin ] && [ ! -t 0 ] && [ ! -t 1 ]; then
  # A runner's output arrives only at the end, so it cannot take a command that runs until it is stopped.
  case "${*:2} " in 'watch ' | mcp\ * | demo\ * | *' --watch '*) ;; *) program=cli ;; esac
fi
[ -n "$program" ] && [ -z "${ELBOWROOM_TEST_REAL_NODE-}${NODE_OPTIONS-}" ] || exec "${node[@]}" "$@"

# The request travels in a private folder, so the port gives other users of the machine nothing.
files=$package/../requests/$$
if [ -c /dev/stdin ]; then : >"$files.0"; else /bin/cat >"$files.0"; fi
{ umask && printf '\0%s' "$program" "$PPID" "$PWD" "$@"; } >"$files.call"
/usr/bin/env -0 >"$files.env"

exec 9<>"/dev/tcp/127.0.0.1/$port"
echo $$ >&9
read -r status <&9
[ ! -s "$files.1" ] || /bin/cat "$files.1"
[ ! -s "$files.2" ] || /bin/cat "$files.2" >&2
case $status in SIG*) kill -s "${status#SIG}" $$ ;; esac
exit "$status"
