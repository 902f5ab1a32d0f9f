# What agent-filter.awk knows of programs. It must cover every program in src/shell/programs that gives an intent.
# Sets `writes` (may change a file that it names), `uses_git` (may change a repository) and `runs` (may write anything).

function among(word, list) {
  return word != "" && index(" " list " ", " " word " ") > 0
}

function judge(words, count,    first, i) {
  for (first = 1; first <= count; first++) {
    if (words[first] ~ /^[A-Za-z_][A-Za-z0-9_]*[+]?=/) note_value(words[first])
    else if (!among(words[first], "if then elif else fi while until do done esac ! { }")) break
  }
  if (first > count) return
  if (among(words[first], "function coproc") || (words[first] == "case" && depth > 1)) give_up()
  if (among(words[first], "for select case set export local declare typeset readonly")) {
    for (i = first; i <= count; i++) note_value(words[i])
  } else judge_program(words, first, count)
}

# Once a variable may hold a flag, any expanded word may be one.
function note_value(word) {
  if (word ~ /(^|[= ])-[-A-Za-z]/ && word !~ /^-[euxo]+$/) has_flag_variable = 1
}

function has_argument(words, first, count, pattern,    i) {
  for (i = first + 1; i <= count; i++) {
    if (words[i] ~ pattern && words[i + 1] != "/dev/null") return 1
    if (has_flag_variable && index(words[i], EXPANDED)) return 1
  }
  return 0
}

# Any of the words from `first` on may be where a wrapper's command starts.
function judge_each(words, first, count) {
  for (; first <= count; first++) if (words[first] !~ /^-|[*?]/) judge_name(words, first, count)
}

function judge_program(words, first, count,    name, i) {
  name = name_of(words[first])
  if (words[first] ~ /[*?]|[[]./ && name != "[[") give_up()
  judge_name(words, first, count)
  if (among(name, "ls cat head tail grep rg wc nl sed cut tr sort uniq jq diff stat file tree pwd cd echo printf which") ||
    among(name, "test [ [[ true false : sleep date git basename dirname du df ps read")) return
  if (name == "find") {
    for (i = first; i <= count; i++) if (words[i] ~ /^-(exec|ok)/) judge_program(words, i + 1, count)
    return
  }
  runs = 1
  # xargs adds arguments of its own, which may be flags.
  if (name == "xargs") {
    words[++count] = "-" EXPANDED
    has_flag_variable = 1
  }
  if (among(name, "command builtin noglob exec env sudo doas timeout gtimeout nohup setsid chronic unbuffer caffeinate") ||
    among(name, "busybox nice ionice stdbuf time flock xargs npx bunx uvx") ||
    (among(name, "npm pnpm yarn bundle") && words[first + 1] == "exec") ||
    (among(name, "uv poetry pipenv") && words[first + 1] == "run") ||
    (name ~ /^(python|pypy)/ && words[first + 1] == "-m" && words[first + 2] != "pip")) judge_each(words, first + 1, count)
  else for (i = first + 1; i < count; i++) if (words[i] == "git") judge_git(words, i + 1, count)
}

function name_of(word) {
  sub(/^.*\//, "", word)
  return word
}

function judge_name(words, first, count,    name, i) {
  if (index(words[first], EXPANDED)) give_up()
  name = name_of(words[first])
  if (name == "git") judge_git(words, first + 1, count)
  else if (name == "gh") uses_git += has_argument(words, first, count, "^(checkout|co|merge)$")
  else if (name == "eval" || name ~ /^git-/) give_up()
  else if (among(name, "sh bash zsh dash ksh ash")) {
    if (first == count || words[first + 1] !~ /^[A-Za-z0-9.\/_]/) give_up()
  } else if (name == "tee") {
    for (i = first + 1; i <= count; i++) if (words[i] != "-a") judge_output(words[i], is_spelled_out ? "echo" : name)
  } else if (name == "uniq") writes += count - first > 1 && words[count] !~ /^-[a-z]/
  else if (writing_flags(name) != "") writes += has_argument(words, first, count, writing_flags(name))
  else if (among(name, "rm unlink rimraf trash trash-put mv cp ln install rsync sponge touch truncate dd") ||
    among(name, "black isort rustfmt pyupgrade jscodeshift apply_patch applypatch") ||
    # The gate records who runs our own commands.
    name == "elbowroom") writes = 1
  if (among(name, "echo printf cat")) is_spelled_out = 1
}

function writing_flags(name) {
  if (among(name, "sed gsed perl ruby awk gawk mawk")) return "^-[A-Za-z0-9]*i|^--in-place"
  if (among(name, "sort curl wget")) return "^-[A-Za-z]*[oO]|^--(output|remote-name)"
  if (name == "find") return "^-delete$"
  if (among(name, "prettier eslint stylelint oxlint markdownlint biome ruff gofmt goimports shfmt clang-format") ||
    among(name, "autopep8 autoflake yapf rubocop ast-grep"))
    return "^-[A-Za-z]*[wiaAU]|^--(write|fix|apply|in-place|autocorrect|update-all)|^format$"
  return ""
}

# Every subcommand that is not known to be harmless goes to the gate: it may be an alias.
function judge_git(words, first, count,    name, i, rest) {
  while (first <= count && among(words[first], "-C -c --no-pager -P --no-optional-locks")) {
    first += words[first] ~ /^-[Cc]$/ ? 2 : 1
  }
  name = first <= count ? words[first] : ""
  for (i = first + 1; i <= count; i++) rest = rest " " words[i]
  if (among(name, "status diff log show blame grep shortlog describe ls-files ls-tree ls-remote rev-parse rev-list") ||
    among(name, "cat-file merge-base show-ref for-each-ref check-ignore remote config help version --version tag") ||
    among(name, "diff-tree name-rev range-diff cherry count-objects")) return
  if (name == "fetch" && rest !~ /:/ && !index(rest, EXPANDED)) return
  if (name == "branch" && rest ~ /^( -[arv]+| --(all|remotes|show-current|(sort|format)=[^ ]*))*$|^ --(list|contains|merged) /) return
  if (name == "reflog" && rest !~ / (delete|expire|drop)/ && !index(rest, EXPANDED)) return
  if ((name rest) !~ /^(stash (list|show)|worktree list|submodule status)( |$)/) uses_git = 1
}

# A program's output to a new file directly in /tmp puts nothing at stake. agent-filter looks whether it is new.
function judge_output(target, program) {
  if (target ~ /^\/dev\/(null|stdout|stderr|tty)$/) return
  if (target !~ /^\/tmp\/[A-Za-z0-9_][-A-Za-z0-9_.]*$/ || among(program, "echo printf cat") || program == "") writes = 1
  else scratch_files = scratch_files " " target
}
