# usage: awk -f constants.awk KERNEL_FILE [OUTPUT]
# Writes what a GPU's wrapper includes for a kernel file in C, whose path is absolute. C++ makes a const at file scope
# private, and no option or macro undoes that, so a file that defines one is copied with `extern` before it. This reads
# the text without preprocessing it, and leaves alone whatever it cannot be sure of.

BEGIN {
  file = folder = ARGV[1]
  sub(/[^\/]*$/, "", folder)
  output = ARGC > 2 ? ARGV[2] : "/dev/stdout"
  ARGC = 2
  # A declaration's shape has a letter for each word: C is const, K a type's keyword, S struct and its kin, I another
  # name. [ and { stand for all that they enclose.
  split("_Bool bool char double float int long short signed unsigned", words)
  for (n in words) letter[words[n]] = "K"
  split("extern static typedef volatile", words)
  for (n in words) letter[words[n]] = "X"
  letter["struct"] = letter["union"] = letter["enum"] = "S"
  letter["const"] = "C"
  type = "^C?(K[KC]*|SI|SI?[{]|I)C?"
}

# Whether it defines constants and nothing else. A second name in the type may be a macro for `static`.
function is_constant() {
  if (shape ~ (type "I[[]*$")) return shape ~ /C/ && !pointer_follows
  return !has_others && shape ~ (type "([*]C?)*([*]CI[[]*|[(][*]CI[[]*[)][(].*)$")
}

function restart() { shape = previous = ""; initialised = has_others = pointer_follows = 0 }

function take(token, starts_line) {
  if (depth == 0) {
    if (shape == "") first = starts_line ? FNR : 0
    if (token == ";") {
      if (first && initialised && is_constant()) exported[first] = ++count
      return restart()
    }
    if (token == "=") initialised = 1
    else if (!initialised) shape = shape (token in letter ? letter[token] : token ~ /^[A-Za-z_]/ ? "I" : token)
    else if (token == "," && !parentheses) has_others = 1
    else if (previous == "," && !parentheses && token ~ /^[*(]$/) pointer_follows = 1
    parentheses += (token == "(") - (token == ")")
    previous = token
  }
  depth += (token == "{" || token == "[") - (token == "}" || token == "]")
  if (depth < 0) unsure = 1
  if (token == "}" && depth == 0 && !initialised && shape !~ /SI?[{]$/) restart() # a function has ended
}

# The copy lies elsewhere, so it names in full each header that lies beside the file.
function move_include(    name, line) {
  if ($0 !~ /^[ \t]*#[ \t]*include[ \t]*["<]/) unsure = 1
  if (!match($0, /^[ \t]*#[ \t]*include[ \t]*"/)) return
  name = substr($0, RLENGTH + 1)
  sub(/".*/, "", name)
  if ((getline line < (folder name)) >= 0) lines[FNR] = substr($0, 1, RLENGTH) folder substr($0, RLENGTH + 1)
  close(folder name)
}

{
  lines[FNR] = rest = $0
  if (!in_comment && !continued) {
    in_directive = $0 ~ /^[ \t]*#/
    if ($0 ~ /^[ \t]*#[ \t]*include/) move_include()
    # What went before was a macro's call without a semicolon.
    if ($0 ~ /^[ \t\r]*$/ && !depth && !parentheses && !initialised && shape !~ /X/) restart()
  }
  continued = $0 ~ /\\\r?$/
  while (rest != "" && (in_comment || rest !~ /^\/\//)) {
    if (in_comment) {
      size = index(rest, "*/") + 1
      if (size == 1) break
      in_comment = 0
    } else if (rest ~ /^\/\*/) {
      in_comment = size = 2
    } else if (match(rest, /^[ \t\r\\]+/)) {
      size = RLENGTH
    } else {
      size = match(rest, /^([A-Za-z0-9_]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*')/) ? RLENGTH : 1
      if (!in_directive) take(substr(rest, 1, size), rest == $0)
    }
    rest = substr(rest, size + 1)
  }
}

END {
  if (!count || unsure || depth) {
    print "#include \"" file "\"" >output
  } else {
    print "#line 1 \"" file "\"" >output
    for (n = 1; n <= FNR; n++) print (n in exported ? "TEFF_IMPL_EXTERN " : "") lines[n] >output
  }
}
