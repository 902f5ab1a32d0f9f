# Splits a shell command into simple commands and their words, and hands each to judge() in agent-programs.awk.
# The command is in the variable ELBOWROOM_COMMAND, as it stands in JSON. Whatever is not understood may write.

BEGIN {
  EXPANDED = "\001" # stands for a part of a word that the shell fills in
  text = from_json(ENVIRON["ELBOWROOM_COMMAND"])
  at = 1
  read_list("")
  if (heredocs) give_up()
  print (writes ? "writes " : "") (uses_git ? "git " : "") (runs ? "runs " : "") "checked" scratch_files
}

function give_up() {
  print "writes git"
  exit
}

function from_json(json,    count, pieces, i, result) {
  count = split(json, pieces, /\\\\/)
  for (i = 1; i <= count; i++) {
    if (pieces[i] ~ /\\u00[2-7]/) give_up()
    gsub(/\\n/, "\n", pieces[i])
    gsub(/\\t/, "\t", pieces[i])
    gsub(/\\/, "", pieces[i])
    result = result (i > 1 ? "\\" : "") pieces[i]
  }
  return result
}

# Moves past the text that matches at this point, and keeps it in `taken`.
function take(pattern) {
  if (!match(substr(text, at), pattern)) return 0
  taken = substr(text, at, RLENGTH)
  at += RLENGTH
  return 1
}

# Reads commands up to `closer`: the end of the text, a parenthesis or a backtick.
function read_list(closer,    words, count, operator) {
  if (++depth > 20) give_up()
  for (;;) {
    take("^([ \t]|\\\\\n)+")
    if (at > length(text)) {
      if (closer != "") give_up()
      break
    }
    if (closer != "" && take("^[" closer "]")) break
    if (take("^#[^\n]*") || take("^[0-9]*[<>]&([0-9]+|-)[ \t]") || take("^[0-9]*[<>]&([0-9]+|-)$")) continue
    if (take("^[<>][(]")) read_list(")")
    else if (take("^([0-9]*(<<<|<<-?|<[>&]?|>[>|&]?)|&>>?)[ \t]*")) {
      operator = taken
      redirect(operator, read_word(closer), words[1])
    } else if (take("^[;&|()\n]")) {
      operator = taken
      judge(words, count)
      count = 0
      words[1] = ""
      if (operator == "\n") skip_heredocs()
      if (operator == "(") read_list(")")
    } else words[++count] = read_word(closer)
  }
  judge(words, count)
  depth--
}

function read_word(closer,    word, start) {
  start = at
  while (!(closer == "`" && substr(text, at, 1) == "`")) {
    if (take("^[^ \t\n;&|()<>'\"\\\\$`{]+") || take("^[{]([}]|$)")) word = word taken
    else if (substr(text, at, 2) ~ /^[{][ \t\n]/ && take("^.")) word = word taken
    else if (take("^'[^']*'")) word = word substr(taken, 2, length(taken) - 2)
    else if (take("^\"")) word = word read_quoted()
    else if (closer != "`" && take("^\\\\.")) word = word (taken == "\\\n" ? "" : substr(taken, 2))
    else if (take("^[$]'([^'\\\\]|\\\\.)*'")) {
      has_flag_variable = 1
      word = word EXPANDED
    } else if (take("^[{]") || read_expansion()) word = word EXPANDED
    else break
  }
  if (at == start) give_up()
  was_quoted = substr(text, start, at - start) ~ /['"\\]/
  return word
}

function read_quoted(    word) {
  while (!take("^\"")) {
    if (take("^[^\"\\\\$`]+")) word = word taken
    else if (take("^\\\\.")) word = word (taken == "\\\n" ? "" : substr(taken, 2))
    else if (read_expansion()) word = word EXPANDED
    else give_up()
  }
  return word
}

function read_expansion() {
  if (take("^[$][(]")) read_list(")")
  else if (take("^`")) read_list("`")
  else if (substr(text, at, 2) != "${") return take("^[$]")
  else if (!take("^[$][{][^{}$`'\"\\\\]*[}]")) give_up()
  return 1
}

function redirect(operator, target, program) {
  if (operator ~ /<<-?[ \t]*$/ && operator !~ /<<</) {
    delimiters[++heredocs] = target
    is_inert[heredocs] = was_quoted
  } else if (operator ~ />/ && !(operator ~ /&[ \t]*$/ && target ~ /^([0-9]+|-)$/)) judge_output(target, program)
}

function skip_heredocs(    i, line) {
  for (i = 1; i <= heredocs; i++) {
    do {
      if (!take("^[^\n]*\n") && !take("^.+")) give_up()
      line = taken
      if (!is_inert[i] && line ~ /[$][(]|`/) give_up()
      gsub(/^\t+|\n$/, "", line)
    } while (line != delimiters[i])
  }
  heredocs = 0
}
