# Converts a tool's --help, which is printed from its option table, to a completion script.
# usage: TOOL --help | awk -v shell=bash|zsh -v command=NAME -f completion.awk
# An argument written as a|b completes to those words, and any other to file names.

/^  (-.,|   ) --/ {
	split(substr($0, 7), columns, /  +/)
	split(columns[1], words, " ")
	option_count++
	letters[option_count] = substr($0, 3, 1) == "-" ? substr($0, 3, 2) : ""
	names[option_count] = words[1]
	arguments[option_count] = words[2]
	descriptions[option_count] = columns[2]
	next
}

/^   +[^ ]/ && option_count {
	sub(/^ +/, " ")
	descriptions[option_count] = descriptions[option_count] $0
}

END {
	if (!option_count)
		exit 1
	if (shell == "bash")
		print_bash()
	else
		print_zsh()
}

# Returns the argument's values separated by spaces, or "" if it is not an enumeration.
function get_choices(argument) {
	return gsub(/\|/, " ", argument) ? argument : ""
}

function print_bash(    i, function_name, all_names) {
	function_name = "_pathpipe_" command
	gsub(/[^A-Za-z0-9_]/, "_", function_name)
	print function_name "() {"
	print "\tlocal word=${2#=} previous=$3 choices="
	print "\t[[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}"
	print "\tcase $previous in"
	for (i = 1; i <= option_count; i++) {
		all_names = all_names " " names[i]
		if (get_choices(arguments[i]) != "")
			printf "\t%s%s) choices='%s' ;;\n", letters[i] == "" ? "" : letters[i] " | ",
				names[i], get_choices(arguments[i])
	}
	printf "\t*) [[ $word != -* ]] || choices='%s' ;;\n", substr(all_names, 2)
	print "\tesac"
	print "\tCOMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))"
	print "}"
	print "complete -o default -F " function_name " " command
}

# Escapes text for a single-quoted specification of _arguments.
function escape_zsh(text) {
	gsub(/\[|\]|:/, "\\\\&", text)
	gsub(/'/, "'\"'\"'", text)
	return text
}

function print_zsh(    i, has_argument, choices, specification) {
	print "#compdef " command
	print "_arguments -s -S \\"
	for (i = 1; i <= option_count; i++) {
		has_argument = arguments[i] != ""
		choices = get_choices(arguments[i])
		specification = "[" escape_zsh(descriptions[i]) "]"
		if (has_argument)
			specification = specification ":" escape_zsh(arguments[i]) ":" \
				(choices == "" ? "_files" : "(" choices ")")
		if (letters[i] != "")
			printf "\t'*%s%s%s' \\\n", letters[i], has_argument ? "+" : "", specification
		printf "\t'*%s%s%s' \\\n", names[i], has_argument ? "=" : "", specification
	}
	print "\t'*:file:_files'"
}
