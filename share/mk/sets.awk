# SPDX-License-Identifier: ISC
# Writes set files as C.  Comments and indents go, but every line keeps its
# number, so that a message points into the file.

function quoted(s) {
	gsub(/[\\"?]/, "\\\\&", s)
	return s
}

function finish() {
	if (name != "")
		printf "\t{ \"%s\", \"%s\",\n%s\t},\n", name, title, text
}

BEGIN {
	print "/* Written by sets.awk. */\n"
	print "#include \"set_draft.h\"\n"
	print "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
	print "const struct set_text set_texts[] = {"
}

FNR == 1 {
	finish()
	name = FILENAME
	gsub(/^.*\/|\.set$/, "", name)
	title = text = ""
}

{
	sub(/^[ \t]*(#.*)?/, "")
	gsub(/[ \t]+/, " ")
	if ($1 == "title")
		title = quoted(substr($0, 7))
	text = text "\t    \"" quoted($0) "\\n\"\n"
}

END {
	finish()
	print "\t{ NULL, NULL, NULL }\n};"
}
